// What a game is called, and where other pages are.

import { byId, say } from "../page.js";

export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const tableOf = (game) => (game.table ? say("table", game) : say("noTable"));

/** A match of one game goes by the match's name. */
export function titleOf(game) {
  if (game.best_of === 1) return game.match;
  return game.match && game.number > game.best_of ? say("extraRounds") : say("game", game);
}

/** Where in a knockout it is, as far as its title does not say. */
export function placeOf({ stage, pool, match, best_of }) {
  const flight = stage.flights[pool];
  return dotted(flight && say("flight", { flight }), best_of > 1 && match);
}

const lengthOf = ({ rule, rules }) => rule?.name ?? (rules.target && say("raceTo", rules));

export const detailsOf = (game) => dotted(placeOf(game), lengthOf(game), game.stage.name);

/** The page has the address of each `kind` that its keeper may open, with zeros for the id. */
export const addressOf = (kind, id) => byId("pad").dataset[kind]?.replace(/\/0[0-]*\//, `/${id}/`);
