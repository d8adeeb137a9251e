// The desk. The server draws and checks each card; this moves the cursor and keeps what is typed.

import { byId } from "../page.js";
import * as cells from "./cells.js";
import * as drafts from "./drafts.js";

const PATIENCE = 10_000;
const BY = "twenties.desk-by";
const KEYED = /^(\d|\+|Enter|Tab|Backspace)$/;

const [desk, ask, number] = ["desk", "ask", "number"].map(byId);
const openCard = () => byId("card").firstElementChild;

// The keys pressed while the server is being asked, or null when it is not.
let typedAhead = null;
// Set when a full box has just moved the cursor on, so that an Enter pressed from habit skips nothing.
let justMoved = false;
let tryAgain = null;

class SignedOut extends Error {}

async function fetchPiece(address, body) {
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  const options = { method: body ? "POST" : "GET", body, headers, redirect: "manual" };
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE) });
  if (response.type === "opaqueredirect" || response.status === 403) throw new SignedOut();
  const piece = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-answer]");
  if (!piece) throw new Error(`HTTP ${response.status}`);
  return piece;
}

/** Run `request`, which says whether all went well. If so, the keys pressed meanwhile are typed after it. */
async function whileWaiting(request) {
  if (typedAhead) return;
  typedAhead = [];
  tryAgain = null;
  byId("unreachable").hidden = byId("signed-out").hidden = true;
  let well = false;
  try {
    well = await request();
  } catch (error) {
    tryAgain = () => whileWaiting(request);
    const notice = byId(error instanceof SignedOut ? "signed-out" : "unreachable");
    notice.hidden = false;
    notice.focus();
  }
  const keys = well ? typedAhead : [];
  typedAhead = null;
  for (const key of keys) {
    if (typedAhead) typedAhead.push(key);
    else if (!press(key)) type(key);
  }
}

function show(card) {
  byId("card").replaceChildren(...(card ? [card] : []));
  byId("no-card").hidden = Boolean(card);
  drafts.list(card);
  justMoved = false;
  tryAgain = null;
  if (!card) return cells.enter(number);
  cells.addUp(card);
  for (const cell of card.querySelectorAll("[aria-invalid]")) cell.removeAttribute("aria-invalid");
  for (const cell of cellsWithProblems()) cell.setAttribute("aria-invalid", "true");
  // Someone who is looking at the paper types on, and must not overwrite a box.
  if (byId("problems")) byId("problems").focus();
  else cells.begin(card);
  return !byId("problems");
}

function cellsWithProblems() {
  const named = [...openCard().querySelectorAll("[data-cell]")];
  return named.map(({ dataset }) => openCard().elements[dataset.cell]).filter(Boolean);
}

function open() {
  const asked = new URLSearchParams(new FormData(ask));
  whileWaiting(async () => {
    const piece = await fetchPiece(`${ask.action}?${asked}`);
    const refused = piece.dataset.answer === "refused";
    // Someone who has lost their seat may still have a draft, which has to be seen to be discarded.
    const draft = refused ? drafts.numbered(asked.get("number")) : drafts.draftOf(piece);
    byId("answer").querySelector("[data-answer=refused]")?.remove();
    if (draft) return show(await fetchPiece(desk.dataset.send, new URLSearchParams(`${draft.fields}&resume=1`)));
    if (!refused) return show(piece);
    byId("answer").replaceChildren(piece);
    show(null);
    // The rest of the card must not be taken for another number.
    piece.focus();
    return false;
  });
}

/** Overruling the doubts on show has a key of its own, which nobody presses from habit. */
function save({ overrule = false } = {}) {
  const card = openCard();
  whileWaiting(async () => {
    const fields = new URLSearchParams(new FormData(card));
    if (!overrule) fields.delete("seen");
    const piece = await fetchPiece(desk.dataset.send, fields);
    if (piece.dataset.answer === "card") {
      byId("answer").replaceChildren();
      return show(piece);
    }
    drafts.forget(card);
    byId("answer").replaceChildren(piece);
    return putAside();
  });
}

function putAside() {
  number.value = "";
  return show(null);
}

/** Act on a key that is not a figure. False if it means nothing here. */
function press(key) {
  const [at, moved] = [document.activeElement, justMoved];
  justMoved = false;
  if (key === "+" && tryAgain) tryAgain();
  else if (key === "Escape") putAside();
  else if (at === number && key === "Enter") ask.requestSubmit();
  else if (!openCard() || at === number) return key === "+";
  else if (key === "+" || key === "*") save({ overrule: key === "*" });
  else if (at.id === "problems" && key === "ArrowDown") cells.enter(cellsWithProblems()[0]) || cells.begin(openCard());
  else return at.matches(".cell") && pressIn(at, key, moved);
  return true;
}

function pressIn(cell, key, moved) {
  if (key === "ArrowDown" || key === "ArrowUp") cells.climb(cell, key === "ArrowDown" ? 1 : -1);
  else if (key === "Backspace" && cell.value === "") cells.step(cell, -1);
  else if (key !== "Enter" && !(key === "Tab" && moved)) return false;
  else if (moved) return true;
  else if (!(cells.startsEmptyGame(cell) ? cells.climb(cell, 1) : cells.step(cell, 1))) save();
  return true;
}

/** Do what the browser would have done with a key that was held back. */
function type(key) {
  const at = document.activeElement;
  if (!at.matches(".cell, #number")) return;
  if (key === "Tab") return at.matches(".cell") && cells.step(at, 1);
  if (key === "Backspace") at.value = at.value.slice(0, -1);
  else if (/\d/.test(key)) at.setRangeText(key, at.selectionStart, at.selectionEnd, "end");
  at.dispatchEvent(new Event("input", { bubbles: true }));
}

desk.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.key === "Shift") return;
  if (event.key === "Tab" && event.shiftKey) return;
  // Someone who has just chosen how to key goes straight on to the card's number.
  if (event.target.name === "by" && /^\d$/.test(event.key) && !openCard()) cells.enter(number);
  if (typedAhead && KEYED.test(event.key)) typedAhead.push(event.key);
  else if (typedAhead || !press(event.key)) return;
  event.preventDefault();
});

byId("card").addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  drafts.keep(target.form);
  cells.addUp(target.form);
  justMoved = cells.isFull(target) && cells.step(target, 1);
});

desk.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target === ask) open();
  else save({ overrule: true });
});

desk.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  justMoved = false;
  if (button?.dataset.number) {
    number.value = button.dataset.number;
    open();
  } else if (button?.id === "aside") {
    putAside();
  } else if (button?.id === "discard" && window.confirm(button.dataset.question)) {
    drafts.forget(openCard());
    putAside();
  }
});

ask.addEventListener("change", ({ target }) => {
  if (target.name !== "by") return;
  sessionStorage.setItem(BY, target.value);
  if (openCard() && cells.isBlank(openCard())) open();
});

ask.elements.by.value = sessionStorage.getItem(BY) ?? "totals";
drafts.list(null);
byId("open").disabled = false;
