// Keeping the pad usable where plain HTTP allows no service worker.
//
// A tablet's browser keeps the page and its scripts (play/scorekeeping/pad.py), and the games are kept here. So a
// closed tab can be opened again with no network. Only a reload always asks the server.

import { LocalStore } from "../local-store.js";

const store = new LocalStore("twenties.pad.");

/** Which release a page or an answer is from, and which tablet it is for. An account has no tablet. */
const ownerOf = ({ scripts, tablet }) => `${scripts} ${tablet}`;

export class KeptGames {
  #page;

  constructor(page) {
    this.#page = page;
  }

  /** Null unless these same scripts kept them, for this tablet. */
  get() {
    const kept = store.get("games");
    return kept?.owner === ownerOf(this.#page) ? kept.data : null;
  }

  /** With no version or token, the next page begins by asking for everything. */
  put({ version, csrf, ...data }) {
    if (data.tablet) store.put("games", { owner: ownerOf({ ...this.#page, tablet: data.tablet }), data });
    else this.forget();
  }

  forget() {
    if (this.get()) forgetGames();
  }
}

export const forgetGames = () => store.remove("games");

/** Leave a page that was kept for another release or tablet. It is tried once, in case something else keeps it. */
export function reloadIfOutdated(page, answer) {
  const wanted = ownerOf(answer);
  if (ownerOf(page) === wanted) return store.remove("reloaded");
  if (store.get("reloaded") === wanted) return;
  store.put("reloaded", wanted);
  if (!store.failing) location.reload();
}

export function warnBeforeLeaving(isRisky) {
  window.addEventListener("beforeunload", (event) => isRisky() && event.preventDefault());
}
