// The rules that scoring must know without a network. The server decides (scoring/engine/checks.py), and
// tests/scoring/score_examples.json holds the two to the same answers.
//
// rules: the fields of `Rules` in scoring/engine/rules.py.
// A round: {points: [a, b], twenties: [a, b], played}. 20s that are not known are null.

const UNLIKELY_LEAD = 4;

export function unplayedRound({ unplayed_round_points: each = 1 }) {
  return { points: [each, each], twenties: [0, 0], played: false };
}

export const isTraditional = (rules) => rules.rule_set === "traditional";

/** Whether time can run out on a game, leaving rounds that were never begun. */
export const isTimed = (rules) => !(rules.target || rules.enough || rules.wimbledon);

/** Both sides' totals of "points" or "twenties". */
export function total(rounds, figure) {
  return [0, 1].map((side) => rounds.reduce((sum, round) => sum + (round[figure][side] ?? 0), 0));
}

export const lacksTwenties = (rounds, side) => rounds.some(({ twenties }) => twenties[side] === null);

/** A score given by rounds or by totals, with its totals filled in. */
export function withTotals(score) {
  const added = total(score.rounds, "twenties").map((count, side) => (lacksTwenties(score.rounds, side) ? null : count));
  const twenties = score.twenties?.map((count, side) => count ?? (score.rounds.length ? added[side] : null));
  return { points: total(score.rounds, "points"), ...score, twenties: twenties ?? added };
}

/** The side with the higher of two figures, or null if they are level. */
export const ahead = ([a, b]) => (a === b ? null : Number(b > a));

export const winnerOf = ({ points, shootout }) => (shootout ? "ab".indexOf(shootout) : ahead(points));

/** Both sides gave the game up. Nobody wins it, even in a knockout. */
export const isDoubleForfeit = ({ forfeit, points }) => Boolean(forfeit) && points[0] === points[1];

/** Whether two finished scores, with their totals, could both be true. */
export function agree(one, other) {
  const fit = (first, second) =>
    `${first.points}` === `${second.points}` && first.twenties.every((count, side) => {
      return count === null || (second.twenties[side] ?? count) === count;
    });
  const roundsFit = one.rounds.every((round, index) => !other.rounds[index] || fit(round, other.rounds[index]));
  return fit(one, other) && roundsFit && winnerOf(one) === winnerOf(other);
}

export function needsShootout(rounds, { shootout_after }) {
  return Boolean(shootout_after) && rounds.length >= shootout_after && ahead(total(rounds, "points")) === null;
}

/** Whether a Wimbledon finish has begun, so that the game can end only after an even number of rounds. */
export function inWimbledonFinish(rounds, rules) {
  if (!rules.wimbledon) return false;
  return rules.target ? Math.min(...total(rounds, "points")) >= rules.target - 1 : rounds.length > rules.rounds;
}

/** Whether no more rounds are played. */
export function isOver(rounds, rules) {
  const [a, b] = total(rounds, "points");
  if (needsShootout(rounds, rules)) return true;
  if (rules.enough && (a >= rules.enough[0] || b >= rules.enough[1])) return true;
  if (inWimbledonFinish(rounds, rules) && rounds.length % 2 === 1) return false;
  if (rules.target) return Math.max(a, b) >= rules.target && a !== b;
  return rounds.length >= rules.rounds && !(a === b && rules.needs_winner);
}

/** How many 20s a side can add at once in a traditional game. One more would finish it. */
const roomForTwenties = (sum, { target }) => Math.max(0, Math.floor((target - sum - 1) / 20));

/** How many of each side's 20s stay in the hole. `totals` are those before the round. */
export function heldOf(twenties, { rules, totals }) {
  if (!isTraditional(rules)) return [0, 0];
  return twenties.map((sunk, side) => Math.max(0, sunk - roomForTwenties(totals[side], rules)));
}

/** The round that `winner` (0, 1 or null for a tie) took. A traditional one has a `difference`, and no held 20s. */
export function roundWonBy(winner, twenties, rules, difference = 0) {
  const points = [0, 1].map((side) => {
    if (isTraditional(rules)) return 20 * twenties[side] + (side === winner ? difference : 0);
    return winner === null ? 1 : 2 * Number(side === winner);
  });
  return { points, twenties: [...twenties], played: true };
}

/** The code of what is impossible about one round, or null. `totals` are those before it. */
export function roundFault({ points, twenties, played }, { rules, totals }) {
  if (twenties.some((count) => count !== null && (count < 0 || count > rules.discs))) return "twenties";
  if (!played) {
    const possible = isTimed(rules) && `${points}` === `${unplayedRound(rules).points}` && !twenties.some(Boolean);
    return possible ? null : "not_played";
  }
  if (isTraditional(rules)) {
    const differences = points.map((sum, side) => differenceIn(sum, twenties[side], totals[side], rules));
    return differences.includes(0) && !differences.includes(null) ? null : "points";
  }
  if (!["2,0", "1,1", "0,2"].includes(`${points}`)) return "points";
  return rules.rule_set === "club" && points[0] === 1 && lead(twenties) ? "club_tie" : null;
}

/** What a side added besides its 20s, or null if its discs could not make that. */
function differenceIn(points, twenties, before, rules) {
  const room = roomForTwenties(before, rules);
  const added = Math.min(room, twenties ?? Math.floor(points / 20));
  // Only a held 20 counts for more than 15, and the hole has room for one.
  const most = 15 * (rules.discs - added) + (added === room && room < rules.discs ? 5 : 0);
  const difference = points - 20 * added;
  return points >= 0 && added <= rules.discs && difference % 5 === 0 && difference >= 0 && difference <= most ? difference : null;
}

/** The first impossible thing in the rounds so far, as {code, round}, or null. */
export function fault(rounds, rules) {
  for (const [index, round] of rounds.entries()) {
    const before = rounds.slice(0, index);
    const afterTime = round.played && index > 0 && index < rules.rounds && !rounds[index - 1].played;
    const code = isOver(before, rules)
      ? "too_many_rounds"
      : (roundFault(round, { rules, totals: total(before, "points") }) ?? (afterTime ? "not_played" : null));
    if (code) return { code, round: index + 1 };
  }
  for (const side of [0, 1]) {
    const gap = rounds.findIndex(({ twenties, played }) => played && twenties[side] === null);
    const hasSome = rounds.some(({ twenties, played }) => played && twenties[side] !== null);
    if (gap >= 0 && hasSome) return { code: "some_twenties", round: gap + 1 };
  }
  return null;
}

/** Rounds that are possible but unlikely, as {round, lead}. */
export function queries(rounds) {
  return rounds.flatMap(({ points, twenties }, index) => {
    const more = lead(twenties);
    const unlikely = Math.abs(more) >= UNLIKELY_LEAD && more * (points[0] - points[1]) <= 0;
    return unlikely ? [{ round: index + 1, lead: Math.abs(more) }] : [];
  });
}

/** For a game given by its totals, the loser's lead in 20s if that is unlikely, or else 0. */
export function losersLead({ points, twenties }) {
  const more = lead(twenties) * Math.sign(points[1] - points[0]);
  return more >= 3 * UNLIKELY_LEAD ? more : 0;
}

function lead([a, b]) {
  return a === null || b === null ? 0 : a - b;
}
