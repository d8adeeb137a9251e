// A game being keyed, round by round or by its totals. It is stored at every tap, so a closed tab loses nothing.

import { fault, isOver, isTraditional, roundFault, roundWonBy, unplayedRound, withTotals } from "../score-rules.js";

const NO_TOTALS = { points: null, twenties: [null, null] };

// A result from one paper card lacks the other side's 20s. By rounds, the pad always shows and sends both.
const withTwenties = (rounds) => rounds.map((round) => ({ ...round, twenties: round.twenties.map((n) => n ?? 0) }));
const withSide = (pair, side, value) => pair.map((old, each) => (each === side ? value : old));

export class Draft {
  #store;
  #fields;

  /** Carry on from what was stored, or else from the rounds that the server has of a game in play. */
  constructor(game, store, { byTotals }) {
    this.#store = store;
    this.id = game.id;
    this.rules = game.rules;
    const live = game.score && !game.score.finished ? withTwenties(game.score.rounds) : [];
    const kept = store.get(game.id);
    const fresh = {
      rounds: live,
      // The round in hand, and its 20s.
      at: live.length,
      twenties: [0, 0],
      // Null while the game is keyed by rounds.
      totals: byTotals && this.allowsTotals && !kept && live.length === 0 ? NO_TOTALS : null,
      // "a" or "b", where the schedule leaves it to the players.
      firstShot: "",
      correcting: null,
      reason: "",
      started: false,
    };
    this.#fields = Object.keys(fresh);
    Object.assign(this, fresh, kept);
    // Why the last tap was not taken.
    this.refusal = null;
  }

  /** As it is reported. */
  get score() {
    return this.totals ? { rounds: [], ...this.totals } : { rounds: this.rounds };
  }

  get soFar() {
    const score = withTotals(this.score);
    return { ...score, points: score.points ?? [0, 0] };
  }

  get fault() {
    return this.refusal ?? (this.totals ? null : fault(this.rounds, this.rules));
  }

  /** Whether a round, or the totals, are being entered or changed. */
  get editing() {
    if (this.totals) return this.totals.points === null;
    return this.at < this.rounds.length || !(isOver(this.rounds, this.rules) || fault(this.rounds, this.rules));
  }

  get ready() {
    return !this.editing && !this.fault && (!this.correcting || this.reason.trim() !== "");
  }

  /** Only a game of a fixed length has few enough scores to offer a key for each. */
  get allowsTotals() {
    return !this.rules.target && !this.rules.needs_winner;
  }

  get canRunOutOfTime() {
    return !this.totals && !this.rules.target && this.at === this.rounds.length && this.at < this.rules.rounds;
  }

  setTwenties(side, count) {
    if (this.totals) this.#change({ totals: { ...this.totals, twenties: withSide(this.totals.twenties, side, count) } });
    else this.#change({ twenties: withSide(this.twenties, side, count) });
  }

  /** Record the round in hand and move on. Returns whether it was possible. */
  award(winner, difference) {
    const round = roundWonBy(winner, this.twenties, this.rules, difference);
    const mismatch = isTraditional(this.rules) && (winner === null ? difference !== 0 : !(difference > 0));
    const code = mismatch ? "points" : roundFault(round, this.rules);
    if (code) {
      this.refusal = { code, round: this.at + 1 };
      return false;
    }
    this.#setRounds([...this.rounds.slice(0, this.at), round, ...this.rounds.slice(this.at + 1)]);
    return true;
  }

  /** Give side A `points`, and side B the rest of the game's. */
  share(points) {
    const [{ twenties }, { discs, rounds }] = [this.totals, this.rules];
    const isPossible = (count) => count === null || (Number.isInteger(count) && count >= 0 && count <= discs * rounds);
    if (twenties.every(isPossible)) this.#change({ totals: { twenties, points: [points, 2 * rounds - points] } });
    else this.refusal = { code: "total_twenties", most: discs * rounds };
  }

  /** Go from rounds to totals or back. A game that nothing was keyed for is still not started. */
  switchWay() {
    const totals = this.totals ? null : NO_TOTALS;
    if (this.started) this.#change({ totals });
    else Object.assign(this, { totals, refusal: null });
  }

  goTo(index) {
    this.#change({ at: index, twenties: this.rounds[index]?.twenties ?? [0, 0] });
  }

  undo() {
    if (this.totals) this.#change({ totals: { ...this.totals, points: null } });
    else this.#setRounds(this.rounds.slice(0, -1));
  }

  runOutOfTime() {
    this.#setRounds([...this.rounds, ...Array(this.rules.rounds - this.rounds.length).fill(unplayedRound(this.rules))]);
  }

  /** The higher seed, who is side A, mostly takes the hammer. So that comes first. */
  swapHammer() {
    this.#change({ firstShot: this.firstShot === "b" ? "a" : "b" });
  }

  /** Start from a result. `report` is the key of the report that it rests on. */
  correct({ score, report }) {
    this.correcting = report;
    this.totals = this.allowsTotals && score.rounds.length === 0 ? { points: null, twenties: score.twenties } : null;
    this.#setRounds(withTwenties(score.rounds));
  }

  setReason(reason) {
    this.#change({ reason });
  }

  discard() {
    this.#store.remove(this.id);
  }

  #setRounds(rounds) {
    this.#change({ rounds, at: rounds.length, twenties: [0, 0] });
  }

  #change(values) {
    Object.assign(this, values, { started: true, refusal: null });
    this.#store.put(this.id, Object.fromEntries(this.#fields.map((name) => [name, this[name]])));
  }
}
