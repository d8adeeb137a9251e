// Drawing the game on the casual scoreboard.

import { wordRefusal } from "../counter/counter.js";
import { byId, dashed, element, fill, say, write } from "../page.js";
import { isTraditional, total } from "../score-rules.js";

// Where one count is the whole game, the figure worth showing is the games won.
const isOneCount = (rules) => rules.rounds === 1;

export function drawGame(game, refusal) {
  const { now, over, winner } = game;
  const { rules, sides, rounds } = now;
  const inPlay = isOneCount(rules) ? say("game", now) : say("round", { number: rounds.length + 1 });
  write(byId("stage"), over ? say("over") : inPlay);
  write(byId("terms"), now.words.join(" · "));
  document.querySelectorAll("[data-panel]").forEach((panel, side) => drawSide(panel, side, game));

  const holder = sides[game.held.findIndex(Boolean)];
  tell(byId("refusal"), refusal && wordRefusal(refusal, now));
  tell(byId("outcome"), over && (winner === null ? say("draw") : say("wins", sides[winner])));
  byId("held").hidden = !holder;
  if (holder) write(byId("held").firstChild, say("held", holder));

  byId("takers").hidden = over || isTraditional(rules);
  byId("count").hidden = over;
  byId("count").classList.toggle("quiet", !isTraditional(rules));
  byId("again").hidden = !over;
  byId("swap").hidden = over;
  byId("undo").disabled = !game.canUndo;
  byId("card").hidden = rounds.length === 0;
  byId("card").classList.toggle("uncounted", !rounds.some(({ counts }) => counts));
  fill(byId("card").querySelector("tbody"), ...rounds.map(row));
  for (const guide of byId("guides").children) guide.hidden = guide.dataset.ruleSet !== rules.rule_set;
}

function drawSide(panel, side, game) {
  const { now, over } = game;
  const part = (name) => panel.querySelector(`[data-${name}]`);
  const { name, colour } = now.sides[side];
  const taker = document.querySelector(`[data-taker="${side}"]`);
  panel.className = taker.className = `colour-${colour}`;
  write(taker, name);
  write(part("name"), name);
  write(part("total"), (isOneCount(now.rules) ? game.gamesWon : game.totals)[side]);
  const hammer = !over && side !== game.firstShot;
  write(part("standing"), over ? say("gamesWon", { count: game.gamesWon[side] }) : say(hammer ? "hammer" : "first"));
  part("standing").classList.toggle("hammer", hammer);
  part("twenty").hidden = over;
  part("twenty").setAttribute("aria-label", say("twentyFor", { name }));
  write(part("twenty"), say("twenty"));
  const count = (over ? total(now.rounds, "twenties") : now.twenties)[side];
  write(part("twenties"), say(over ? "twentiesInAll" : "twentiesNow", { count }));
}

function row({ points, twenties, counts }, index) {
  const cells = [points, twenties, counts].map((pair) => element("td", { className: "num" }, pair && dashed(pair)));
  return element("tr", {}, element("th", { scope: "row" }, `${index + 1}`), ...cells);
}

function tell(target, text) {
  target.hidden = !text;
  write(target, text || "");
}
