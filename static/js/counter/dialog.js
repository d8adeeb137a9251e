// The counter, opened over a page that is keeping a game's score.

import { byId } from "../page.js";
import { Counter } from "./counter.js";

const counter = new Counter();
const dialog = byId("counter-dialog");
let counting = null;

/**
 * Count the round that `key` names, starting from its `twenties`, and pass the result to `use`.
 * The board is still there if the dialog is closed and opened again for the same round.
 */
export function countBoard({ key, terms, twenties, use }) {
  const same = counting?.key === key;
  // 20s put in here are kept too, unless the page has been told of others since.
  if (same && `${counting.twenties}` === `${twenties}`) counter.setTerms(terms);
  else counter.begin(terms, twenties, { keepBoard: same });
  counting = { key, twenties, use };
  byId("counter-rules").search = `rules=${terms.rules.rule_set}`;
  dialog.showModal();
}

byId("counter-use").addEventListener("click", () => {
  dialog.close();
  counting.use(counter.result);
});
