// What has been typed and not yet saved, kept in the browser at every key.

import { byId, element } from "../page.js";
import { Shelf } from "../shelf.js";
import { isBlank } from "./cells.js";

const shelf = new Shelf(`twenties.desk.${byId("desk").dataset.stage}.`);

export const draftOf = (card) => shelf.get(card.dataset.entrant);

export const numbered = (number) => shelf.all().find((draft) => draft.number === number);

export function keep(card) {
  if (isBlank(card) && !card.querySelector("#problems")) return forget(card);
  const fields = new URLSearchParams(new FormData(card));
  fields.delete("seen");
  const { entrant, number, name } = card.dataset;
  shelf.put(entrant, { entrant, number, name, fields: fields.toString() });
  byId("no-storage").hidden = !shelf.failing;
}

export function forget(card) {
  shelf.remove(card.dataset.entrant);
}

/** List the cards that wait, other than the one that is open. */
export function list(open) {
  const waiting = shelf.all().filter(({ entrant }) => entrant !== open?.dataset.entrant);
  const buttons = waiting.map(({ number, name }) => {
    const button = element("button", { className: "quiet small" }, name);
    button.dataset.number = number;
    return button;
  });
  byId("drafts").replaceChildren(...buttons);
  byId("unsaved").hidden = waiting.length === 0;
}
