// The game on the casual scoreboard. Each step stores the whole of it, so undo and reload are both a lookup.

import { onlyTwenties, takerWhenLevel, tallyFault } from "../counter/count.js";
import { ahead, heldOf, isOver, isTraditional, roundWonBy, total } from "../score-rules.js";

const STEPS_KEPT = 100;
const NO_ROUNDS = { rounds: [], twenties: [0, 0] };

export class Game {
  #store;

  constructor(store) {
    this.#store = store;
  }

  /** {rules, words, sides, form, first, number, won, rounds, twenties}, or undefined before the first game. */
  get now() {
    return this.#steps.at(-1);
  }

  get canUndo() {
    return this.#steps.length > 1;
  }

  get terms() {
    const { rules, sides, rounds } = this.now;
    return { rules, sides, totals: total(rounds, "points") };
  }

  get over() {
    return isOver(this.now.rounds, this.now.rules);
  }

  get winner() {
    return this.over ? ahead(this.terms.totals) : null;
  }

  get gamesWon() {
    return this.now.won.map((count, side) => count + Number(side === this.winner));
  }

  get firstShot() {
    return (this.now.first + this.now.rounds.length) % 2;
  }

  get held() {
    return heldOf(this.now.twenties, this.terms);
  }

  /** The totals, with the 20s that a traditional game adds at once. */
  get totals() {
    const { rules, totals } = this.terms;
    if (!isTraditional(rules)) return totals;
    return totals.map((points, side) => points + 20 * (this.now.twenties[side] - this.held[side]));
  }

  start(setup) {
    this.#step({ ...setup, ...NO_ROUNDS, first: 0, number: 1, won: [0, 0] });
  }

  playAgain() {
    this.#step({ ...NO_ROUNDS, first: 1 - this.now.first, number: this.now.number + 1, won: this.gamesWon });
  }

  swapHammer() {
    this.#step({ first: 1 - this.now.first });
  }

  /** Returns why the 20 is impossible, or null once it is recorded. */
  sink(side) {
    const twenties = this.now.twenties.map((count, each) => count + Number(each === side));
    const fault = tallyFault(onlyTwenties(twenties), this.terms);
    if (!fault) this.#step({ twenties });
    return fault;
  }

  knockOut() {
    this.#step({ twenties: this.now.twenties.map((count, side) => count - this.held[side]) });
  }

  /** End the round without counting it. `higher` is the side with the higher count, or null if level. */
  award(higher) {
    const { twenties, rules } = this.now;
    this.endRound(roundWonBy(higher ?? takerWhenLevel(twenties, rules), twenties, rules));
  }

  endRound(round) {
    this.#step({ ...NO_ROUNDS, rounds: [...this.now.rounds, round] });
  }

  undo() {
    this.#store.put("steps", this.#steps.slice(0, -1));
  }

  // Read afresh each time, so that two tabs keep one game.
  get #steps() {
    const stored = this.#store.get("steps");
    return Array.isArray(stored) ? stored.filter((step) => step?.rules && step.sides && step.rounds) : [];
  }

  #step(change) {
    this.#store.put("steps", [...this.#steps, { ...this.now, ...change }].slice(-STEPS_KEPT));
  }
}
