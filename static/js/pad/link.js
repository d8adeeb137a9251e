// All that the pad does over the network: send what is waiting, then fetch the games.
// Anything may be sent twice, since the server counts a key once.

import { say } from "../page.js";
import { agree, withTotals } from "../score-rules.js";
import { meetingOf } from "./knockouts.js";
import { KeptGames } from "./offline.js";
import { FORMAT } from "./outbox.js";

const PAUSE = { online: 10_000, offline: 3_000, "signed-out": 5_000 };
const PATIENCE = 10_000;

class SignedOut extends Error {}

export class Link extends EventTarget {
  state = "online";
  // The server's last answer, to this page or an earlier one. Null before there is any.
  data = null;
  #addresses;
  #kept;
  #outbox;
  #busy = false;
  #again = false;
  #timer;

  constructor(settings, outbox) {
    super();
    this.#addresses = settings;
    this.#kept = new KeptGames(settings);
    this.#outbox = outbox;
    outbox.addEventListener("added", () => this.sync());
    window.addEventListener("online", () => this.sync());
    document.addEventListener("visibilitychange", () => document.hidden || this.sync());
  }

  async sync() {
    this.#again = this.#busy;
    if (this.#busy) return;
    this.#busy = true;
    clearTimeout(this.#timer);
    try {
      // After a break the sign-in may be a new one, with a new CSRF token.
      if (this.state !== "online" || !this.data) await this.#load();
      await this.#sendWaiting();
      await this.#load();
      this.state = "online";
    } catch (error) {
      this.state = error instanceof SignedOut ? "signed-out" : "offline";
      if (error instanceof SignedOut) this.#kept.forget();
      else this.data ??= this.#kept.get();
    }
    this.#busy = false;
    this.#timer = setTimeout(() => this.sync(), this.#again ? 0 : PAUSE[this.state]);
    this.dispatchEvent(new Event("change"));
  }

  async #sendWaiting() {
    // A game's reports go in order, but one that the server chokes on must not hold up other games.
    const held = new Set();
    for (const { format, state, key, report } of this.#outbox.entries) {
      if (format !== FORMAT || state !== "waiting" || held.has(report.game)) continue;
      const headers = { "Content-Type": "application/json", "X-CSRFToken": this.data.csrf };
      const answer = await this.#ask(this.#addresses.reports, { method: "POST", headers, body: JSON.stringify(report) });
      if (answer?.key === key) {
        const { outcome, revision, epoch, effect } = answer;
        this.#outbox.update(key, { state: outcome === "disputed" ? "disputed" : "sent", revision, epoch, effect });
      } else if (answer?.refused) {
        this.#outbox.update(key, { state: "refused", code: answer.refused, message: answer.message });
      } else {
        held.add(report.game);
      }
    }
  }

  async #load() {
    const query = new URLSearchParams({ version: this.data?.version ?? "", unsent: this.#outbox.unsent.length });
    const answer = await this.#ask(`${this.#addresses.games}?${query}`);
    if (!answer?.version) throw new Error("The answer was not from Twenties.");
    this.data = { ...this.data, ...answer };
    if (answer.games) {
      this.#kept.put(answer);
      this.#outbox.rename(new Map([...answer.games, ...answer.spares].map((game) => [meetingOf(game), game.id])));
    }
    this.#review(this.data, { changed: Boolean(answer.games) });
  }

  /** Look again at earlier reports, in the light of the server's latest games. */
  #review({ games, stages, epoch, revision }, { changed }) {
    const byId = new Map(games.map((game) => [game.id, game]));
    for (const entry of this.#outbox.entries.filter(({ format }) => format === FORMAT)) {
      const game = byId.get(entry.report.game);
      if (!game) continue;
      // A game's id never passes to another pairing, so one that is listed again is the game that was played.
      const isOpen = !stages.find(({ id }) => id === game.stage)?.locked;
      if (changed && entry.state === "refused" && ["closed", "retired"].includes(entry.code) && isOpen) {
        this.#outbox.update(entry.key, { state: "waiting" });
        this.#again = true;
      } else if (entry.state === "sent" && entry.epoch !== epoch && entry.report.score.finished && !game.score?.finished) {
        // The restore may have been meant to undo it, so the scorekeeper decides.
        this.#outbox.update(entry.key, { state: "refused", code: "restored", message: say("restored") });
      } else if (entry.epoch === epoch && entry.revision <= revision && entry.report.score.finished) {
        const state = fateOf(entry, game);
        if (state !== entry.state) this.#outbox.update(entry.key, { state });
      }
    }
  }

  /** The answer's JSON, or null if it has none. */
  async #ask(address, options = {}) {
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(), PATIENCE);
    try {
      const response = await fetch(address, { ...options, redirect: "manual", signal: waiting.signal });
      if (response.type === "opaqueredirect" || response.status === 403) throw new SignedOut();
      return response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** What has become of a finished report since the server took it: it may have been ruled on, or corrected. */
function fateOf({ state, report }, { score, disputed }) {
  if (state === "waiting" || state === "refused") return state;
  if (score?.finished && agree(withTotals(report.score), score)) return "sent";
  return disputed && state === "disputed" ? state : "overruled";
}
