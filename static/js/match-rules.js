// Playing a match by its rule, with no network. The server decides (scoring/engine/matches.py), and
// tests/scoring/test_match_rules.py holds the two to the same answers.
//
// rule: the fields of `MatchRule` in scoring/engine/match_rules.py.
// winners: of each game from the first. 0 is side A, 1 is side B, and null is a draw.

import { isTraditional } from "./score-rules.js";

const QUINTE_GAMES = 3;
const QUINTE_ROUNDS = 4;
const QUINTE_EXTRA_ROUNDS = 8;

export const winsIn = (winners) => [0, 1].map((side) => winners.filter((winner) => winner === side).length);

function leadIn(winners) {
  const [a, b] = winsIn(winners);
  return a - b;
}

/** {games, winner}: how many games have been played or are sure to be, and who has won the match, or null. */
export function progress(rule, winners) {
  const needed = Math.ceil(rule.best_of / 2);
  for (let number = 1; number <= winners.length; number += 1) {
    const soFar = winners.slice(0, number);
    const lead = leadIn(soFar);
    const isWon = rule.quinte ? Math.abs(lead) > Math.max(QUINTE_GAMES - number, 0) : winsIn(soFar).includes(needed);
    if (isWon) return { games: number, winner: Number(lead < 0) };
  }
  const toCome = rule.quinte ? Math.max(2 - winners.length, 1) : needed - Math.max(...winsIn(winners));
  return { games: winners.length + toCome, winner: null };
}

/** How game `number` is played, in a stage whose games have the `usual` rules. */
export function gameRules(usual, rule, number, earlier) {
  if (isTraditional(usual)) return usual;
  if (!rule.quinte) {
    const rounds = rule.rounds ?? usual.rounds;
    const wimbledon = rule.wimbledon && number >= rule.best_of;
    return { ...usual, target: rule.race_to, rounds, needs_winner: true, wimbledon, shootout_after: rule.shootout ? rounds : null };
  }
  if (number > QUINTE_GAMES) {
    const limit = rule.wimbledon ? null : QUINTE_EXTRA_ROUNDS;
    return { ...usual, target: null, rounds: 2, needs_winner: true, wimbledon: true, shootout_after: limit };
  }
  const lead = number === QUINTE_GAMES ? leadIn(earlier) : 0;
  const enough = [QUINTE_ROUNDS + Number(lead <= 0), QUINTE_ROUNDS + Number(lead >= 0)];
  return { ...usual, target: null, rounds: QUINTE_ROUNDS, needs_winner: false, enough };
}
