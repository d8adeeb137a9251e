// The board counter as a page of its own.

import { Counter, DEFAULT_SIDES } from "../counter/counter.js";
import "../double-taps.js";
import { byId } from "../page.js";
import { readChoices } from "./choices.js";

const form = byId("choices");
const counter = new Counter();

function follow() {
  const totals = [...form.elements.total].map((input) => Number(input.value));
  counter.setTerms({ rules: readChoices(form).rules, totals, sides: DEFAULT_SIDES });
}

form.addEventListener("input", follow);
// Going back to the page refills its form after this script has run.
window.addEventListener("pageshow", follow);
follow();
