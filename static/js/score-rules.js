// The rules that scoring must know without a network. The server decides (scoring/engine/rules.py), and
// tests/scoring/score_examples.json holds the two to the same answers.
//
// rules: {rule_set, discs, rounds, target, needs_winner, unplayed_round_points}.
// A round: {points: [a, b], twenties: [a, b], played}.

const UNLIKELY_LEAD = 4;

export function unplayedRound({ unplayed_round_points: each = 1 }) {
  return { points: [each, each], twenties: [0, 0], played: false };
}

export const isTraditional = (rules) => rules.rule_set === "traditional";

/** Both sides' totals of "points" or "twenties". */
export function total(rounds, figure) {
  return [0, 1].map((side) => rounds.reduce((sum, round) => sum + (round[figure][side] ?? 0), 0));
}

/** A score given by rounds or by totals, with its totals filled in. */
export function withTotals(score) {
  return { points: total(score.rounds, "points"), twenties: total(score.rounds, "twenties"), ...score };
}

/** Both sides gave the game up. Nobody wins it, even in a knockout. */
export const isDoubleForfeit = ({ forfeit, points }) => Boolean(forfeit) && points[0] === points[1];

export function isOver(rounds, rules) {
  const [a, b] = total(rounds, "points");
  if (rules.target) return Math.max(a, b) >= rules.target && a !== b;
  return rounds.length >= rules.rounds && !(a === b && rules.needs_winner);
}

/** The round that `winner` (0, 1 or null for a tie) took. Only the traditional game uses `difference`. */
export function roundWonBy(winner, twenties, rules, difference = 0) {
  const points = [0, 1].map((side) => {
    if (isTraditional(rules)) return 20 * twenties[side] + (side === winner ? difference : 0);
    return winner === null ? 1 : 2 * Number(side === winner);
  });
  return { points, twenties: [...twenties], played: true };
}

/** The code of what is impossible about one round, or null. */
export function roundFault({ points, twenties, played }, rules) {
  if (twenties.some((count) => count !== null && (count < 0 || count > rules.discs))) return "twenties";
  if (!played) {
    const possible = !rules.target && `${points}` === `${unplayedRound(rules).points}` && !twenties.some(Boolean);
    return possible ? null : "not_played";
  }
  if (isTraditional(rules)) {
    const possible = points.every((added) => added % 5 === 0 && added >= 0 && added <= 20 * rules.discs);
    const onlyTwenties = (added, side) => added % 20 === 0 && added <= 20 * (twenties[side] ?? Infinity);
    return possible && points.some(onlyTwenties) ? null : "points";
  }
  if (!["2,0", "1,1", "0,2"].includes(`${points}`)) return "points";
  return rules.rule_set === "club" && points[0] === 1 && lead(twenties) ? "club_tie" : null;
}

/** The first impossible thing in the rounds so far, as {code, round}, or null. */
export function fault(rounds, rules) {
  for (const [index, round] of rounds.entries()) {
    const afterTime = round.played && index > 0 && index < rules.rounds && !rounds[index - 1].played;
    const code = isOver(rounds.slice(0, index), rules)
      ? "too_many_rounds"
      : (roundFault(round, rules) ?? (afterTime ? "not_played" : null));
    if (code) return { code, round: index + 1 };
  }
  return null;
}

/** Rounds that are possible but unlikely, as {round, lead}. */
export function queries(rounds) {
  return rounds.flatMap(({ points, twenties }, index) => {
    const ahead = lead(twenties);
    const unlikely = Math.abs(ahead) >= UNLIKELY_LEAD && ahead * (points[0] - points[1]) <= 0;
    return unlikely ? [{ round: index + 1, lead: Math.abs(ahead) }] : [];
  });
}

/** For a game given by its totals, the loser's lead in 20s if that is unlikely, or else 0. */
export function losersLead({ points, twenties }) {
  const ahead = lead(twenties) * Math.sign(points[1] - points[0]);
  return ahead >= 3 * UNLIKELY_LEAD ? ahead : 0;
}

function lead([a, b]) {
  return a === null || b === null ? 0 : a - b;
}
