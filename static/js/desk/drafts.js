// What has been typed and not yet saved, kept in the browser at every key.

import { byId, element } from "../page.js";
import { LocalStore } from "../local-store.js";
import { isBlank } from "./cells.js";

const store = new LocalStore(`twenties.desk.${byId("desk").dataset.stage}.`);

export const draftOf = (card) => store.get(card.dataset.entrant);

export const numbered = (number) => store.all().find((draft) => draft.number === number);

export function keep(card) {
  if (isBlank(card) && !card.querySelector("#problems")) return forget(card);
  const fields = new URLSearchParams(new FormData(card));
  fields.delete("seen");
  const { entrant, number, name } = card.dataset;
  store.put(entrant, { entrant, number, name, fields: fields.toString() });
  byId("no-storage").hidden = !store.failing;
}

export function forget(card) {
  store.remove(card.dataset.entrant);
}

/** List the cards that wait, other than the one that is open. */
export function list(open) {
  const waiting = store.all().filter(({ entrant }) => entrant !== open?.dataset.entrant);
  const buttons = waiting.map(({ number, name }) => {
    const button = element("button", { className: "quiet small" }, name);
    button.dataset.number = number;
    return button;
  });
  byId("drafts").replaceChildren(...buttons);
  byId("unsaved").hidden = waiting.length === 0;
}
