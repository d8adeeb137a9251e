// The games as this device knows them: the server's list, overlaid with reports that it does not show yet.

import { withTotals } from "../score-rules.js";
import { knockoutGames, meetingOf } from "./knockouts.js";
import { FORMAT } from "./outbox.js";

export function currentGames(data, entries) {
  const stages = new Map(data.stages.map((stage, order) => [stage.id, { ...stage, order }]));
  const unseen = unseenReports(data, entries);
  const complete = (game) => {
    const stage = stages.get(game.stage);
    return {
      ...game,
      ...standing(game, unseen.get(game.id)),
      stage,
      meeting: meetingOf(game),
      sides: game.sides.map((id, side) => named([id, game.partners?.[side]].filter(Boolean), data.entrants)),
      rules: stage.rules,
    };
  };
  const single = data.games.filter((game) => !game.match_id && stages.has(game.stage));
  return [...single.map(complete), ...knockoutGames(data, complete)];
}

/** A side is one entrant, or two who are partners for this game. */
function named(ids, entrants) {
  const members = ids.map((id) => entrants[id] ?? { name: "", number: "?" });
  return { name: members.map(({ name }) => name).join(" / "), number: members.map(({ number }) => number).join(" #") };
}

/** By game, the last entry that the server's list does not yet take account of. */
function unseenReports({ epoch, revision }, entries) {
  const unseen = new Map();
  for (const entry of entries.filter(({ format }) => format === FORMAT)) {
    const ahead = entry.epoch === epoch && entry.revision > revision;
    if (entry.state === "waiting" || entry.state === "refused" || ahead) unseen.set(entry.report.game, entry);
    else unseen.delete(entry.report.game);
  }
  return unseen;
}

function standing(game, entry) {
  const status = game.disputed ? "disputed" : game.score?.finished ? "final" : game.score ? "live" : "pending";
  if (!entry) return { status };
  if (entry.state === "disputed") return { status: "disputed" };
  const score = withTotals(entry.report.score);
  if (!score.finished && game.score?.finished) return { status };
  if (!score.finished) return score.rounds.length ? { score, status: "live" } : { score: null, status: "pending" };
  if (entry.state === "refused" && game.score?.finished) return { status };
  return { score, report: entry.key, status: { waiting: "unsent", refused: "refused", sent: "final" }[entry.state] };
}

export const needsScore = (game) => !game.score?.finished;

/** The next table of the same game, then any that were passed over, then the first of the next game. */
export function nextAfter(done, games) {
  const ofStage = games.filter((game) => game.stage.id === done.stage.id && game.match_id === done.match_id);
  const index = ofStage.findIndex((game) => game.id === done.id);
  if (index < 0) return undefined;
  const later = ofStage.slice(index + 1).filter(needsScore);
  // A match goes on to its next game. After its last, the scorekeeper chooses.
  if (done.match) return later[0];
  const sameGame = (game) => game.number === done.number;
  return later.find(sameGame) ?? ofStage.filter(needsScore).find(sameGame) ?? later[0];
}

/** Whether everyone now moves on to new tables, any of which may finish first. */
export function startsNewGame(done, next, games) {
  const together = games.filter((game) => game.stage.id === next.stage.id && !game.match && game.number === next.number);
  return !next.match && next.number !== done.number && together.length > 1;
}

export function byesIn({ byes, entrants }, stage, number) {
  return byes.filter((bye) => bye.stage === stage?.id && bye.number === number).map((bye) => entrants[bye.entrant]);
}
