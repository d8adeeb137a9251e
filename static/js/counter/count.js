// Counting a round. Only browsers do this: the server is sent the result.
//
// terms: {rules, totals}, with the totals before this round. A tally: for each side, the value of each disc.

import { ahead, heldOf, isTraditional, roundWonBy } from "../score-rules.js";

/** What a disc is worth at `distance` from the centre. `rings` run outwards; `reach` is how near touches a line. */
export function valueAt(distance, { rings, reach }) {
  return {
    value: rings.find(({ radius }) => distance + reach < radius)?.value ?? 0,
    onLine: rings.some(({ radius }) => Math.abs(distance - radius) <= reach),
  };
}

/** The tally of a board with nothing on it. */
export const onlyTwenties = (twenties) => twenties.map((sunk) => Array(sunk).fill(20));

const twentiesIn = (tally) => tally.map((values) => values.filter((value) => value === 20).length);

/** Why no round could end this way, as {code, side}, or null. */
export function tallyFault(tally, terms) {
  const side = tally.findIndex((values) => values.length > terms.rules.discs);
  if (side >= 0) return { code: "discs", side };
  return sum(heldOf(twentiesIn(tally), terms)) > 1 ? { code: "held" } : null;
}

/** Who takes a round whose counts are level: 0, 1 or null. */
export const takerWhenLevel = (twenties, rules) => (rules.rule_set === "club" ? ahead(twenties) : null);

export function countRound(tally, terms) {
  const { rules } = terms;
  const sunk = twentiesIn(tally);
  const held = heldOf(sunk, terms);
  const twenties = sunk.map((count, side) => count - held[side]);
  // A traditional 20 has been added already, and is not counted again.
  const counts = tally.map((values, side) => sum(values) - (isTraditional(rules) ? 20 * twenties[side] : 0));
  const winner = ahead(counts) ?? takerWhenLevel(twenties, rules);
  const difference = Math.abs(counts[0] - counts[1]);
  return { counts, winner, difference, held, round: roundWonBy(winner, twenties, rules, difference) };
}

const sum = (figures) => figures.reduce((total, figure) => total + figure, 0);
