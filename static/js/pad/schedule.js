// The games as this device knows them: the server's list, overlaid with reports that it does not show yet.

import { total } from "../score-rules.js";
import { FORMAT } from "./outbox.js";

export function currentGames(data, entries) {
  const stages = new Map(data.stages.map((stage, order) => [stage.id, { ...stage, order }]));
  const ahead = (entry) => entry.epoch === data.epoch && entry.revision > data.revision;
  const unseen = new Map();
  for (const entry of entries) {
    const shown = entry.state === "waiting" || entry.state === "refused" || ahead(entry);
    if (entry.format === FORMAT && shown) unseen.set(entry.report.game, entry);
    else if (entry.format === FORMAT) unseen.delete(entry.report.game);
  }
  return data.games
    .filter((game) => stages.has(game.stage))
    .map((game) => {
      const stage = stages.get(game.stage);
      return {
        ...game,
        ...standing(game, unseen.get(game.id)),
        stage,
        sides: game.sides.map((id) => data.entrants[id] ?? { name: "", number: "?" }),
        rules: { ...stage.rules, target: stage.rules.target ?? game.race_to },
      };
    });
}

function standing(game, entry) {
  const status = game.disputed ? "disputed" : game.score?.finished ? "final" : game.score ? "live" : "pending";
  if (!entry) return { status };
  if (entry.state === "disputed") return { status: "disputed" };
  const { rounds, finished } = entry.report.score;
  const score = { rounds, finished, points: total(rounds, "points"), twenties: total(rounds, "twenties") };
  if (!finished) return game.score?.finished ? { status } : { score, status: "live" };
  if (entry.state === "refused" && game.score?.finished) return { status };
  return { score, report: entry.key, status: { waiting: "unsent", refused: "refused", sent: "final" }[entry.state] };
}

export const needsScore = (game) => !game.score?.finished;

/** The next table of the same game, then any that were passed over, then the first of the next game. */
export function nextAfter(done, games) {
  const ofStage = games.filter((game) => game.stage.id === done.stage.id);
  const index = ofStage.findIndex((game) => game.id === done.id);
  const later = ofStage.slice(index + 1).filter(needsScore);
  const sameGame = (game) => game.number === done.number;
  if (index < 0) return undefined;
  // A match goes on to its next game. After its last, the scorekeeper chooses.
  if (done.stage.knockout) return later.find((game) => game.sides.every((side, i) => side.number === done.sides[i].number));
  return later.find(sameGame) ?? ofStage.filter(needsScore).find(sameGame) ?? later[0];
}
