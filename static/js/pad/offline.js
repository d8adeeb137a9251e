// Keeping the pad usable where plain HTTP allows no service worker.
//
// A tablet's browser keeps the page and its scripts (play/scorekeeping/pad.py), and the games are kept here. So a
// closed tab can be opened again with no network. Only a reload always asks the server.

import { LocalStore } from "../local-store.js";

const store = new LocalStore("twenties.pad.");

export class KeptGames {
  #settings;

  constructor(settings) {
    this.#settings = settings;
  }

  /** Null unless these same scripts kept them, for this tournament. */
  get() {
    const [kept, { tournament, scripts }] = [store.get("games"), this.#settings];
    return this.#isTablet && kept?.tournament === tournament && kept.scripts === scripts ? kept.data : null;
  }

  /** With no version or token, the next page begins by asking for everything. */
  put({ version, csrf, ...data }) {
    const { tournament, scripts } = this.#settings;
    if (this.#isTablet) store.put("games", { tournament, scripts, data });
  }

  forget() {
    if (this.get()) store.remove("games");
  }

  get #isTablet() {
    return "tablet" in this.#settings;
  }
}

/** Leave a kept page for the server's newer one. It is tried once, in case something else keeps the old one. */
export function reloadFor(scripts) {
  if (store.get("reloaded") === scripts) return;
  store.put("reloaded", scripts);
  if (!store.failing) location.reload();
}

export function warnBeforeLeaving(isRisky) {
  window.addEventListener("beforeunload", (event) => isRisky() && event.preventDefault());
}
