// A game being keyed. It is stored at every tap, so a closed tab loses nothing.

import { fault, isOver, isTraditional, NOT_PLAYED, roundFault, roundWonBy } from "../score-rules.js";

// A result from one paper card lacks the other side's 20s. The pad always shows and sends both.
const withTwenties = (rounds) => rounds.map((round) => ({ ...round, twenties: round.twenties.map((n) => n ?? 0) }));

export class Draft {
  #shelf;

  /** Carry on from what was stored, or else from the rounds that the server has of a game in play. */
  constructor(game, shelf) {
    this.#shelf = shelf;
    this.id = game.id;
    this.rules = game.rules;
    const live = game.score && !game.score.finished ? withTwenties(game.score.rounds) : [];
    const fresh = { rounds: live, twenties: [0, 0], at: live.length, correcting: null, reason: "", started: false };
    Object.assign(this, fresh, shelf.get(game.id));
    // Why the last tap was not taken.
    this.refusal = null;
  }

  get fault() {
    return this.refusal ?? fault(this.rounds, this.rules);
  }

  /** Whether a round is being entered or changed. */
  get editing() {
    return this.at < this.rounds.length || !(isOver(this.rounds, this.rules) || fault(this.rounds, this.rules));
  }

  get ready() {
    return !this.editing && !this.fault && (!this.correcting || this.reason.trim() !== "");
  }

  get canRunOutOfTime() {
    return !this.rules.target && this.at === this.rounds.length && this.at < this.rules.rounds;
  }

  setTwenties(side, count) {
    this.#change({ twenties: this.twenties.map((old, each) => (each === side ? count : old)) });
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

  goTo(index) {
    this.#change({ at: index, twenties: this.rounds[index]?.twenties ?? [0, 0] });
  }

  undo() {
    this.#setRounds(this.rounds.slice(0, -1));
  }

  runOutOfTime() {
    this.#setRounds([...this.rounds, ...Array(this.rules.rounds - this.rounds.length).fill(NOT_PLAYED)]);
  }

  /** Start from a result. `report` is the key of the report that it rests on. */
  correct({ score, report }) {
    this.correcting = report;
    this.#setRounds(withTwenties(score.rounds));
  }

  setReason(reason) {
    this.#change({ reason });
  }

  discard() {
    this.#shelf.remove(this.id);
  }

  #setRounds(rounds) {
    this.#change({ rounds, at: rounds.length, twenties: [0, 0] });
  }

  #change(values) {
    Object.assign(this, values, { started: true, refusal: null });
    const { rounds, twenties, at, correcting, reason, started } = this;
    this.#shelf.put(this.id, { rounds, twenties, at, correcting, reason, started });
  }
}
