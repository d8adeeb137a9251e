// The score pad. A tap changes the draft or the outbox and redraws at once; the network is never waited for.

import { DEFAULT_SIDES } from "../counter/counter.js";
import { countBoard } from "../counter/dialog.js";
import { isOver, total } from "../score-rules.js";
import { Draft } from "./draft.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";
import { byId, say, tableOf, write } from "../page.js";
import { Picker } from "./picker.js";
import { currentGames, nextAfter } from "./schedule.js";
import { drawSheet } from "./sheet.js";
import { Shelf } from "../shelf.js";
import { drawStatus } from "./status.js";

const settings = byId("pad").dataset;
const outbox = new Outbox(settings.tournament);
const link = new Link(settings, outbox);
const drafts = new Shelf(`twenties.draft.1.${settings.tournament}.`);
const picker = new Picker({ open, redraw: draw, hasDraft: (id) => drafts.get(id) !== null }, Number(settings.event));

let games = [];
// The game on show and what has been keyed of it. Both are null while tables are being chosen.
let game = null;
let draft = null;

function refresh() {
  if (link.data) games = currentGames(link.data, outbox.entries);
  const listed = games.find(({ id }) => id === game?.id);
  if (game && !draft.started) show(listed);
  // A game that leaves the schedule stays on show if it has been started, so that nothing keyed vanishes.
  else game = listed ?? game;
  drawStatus(outbox, link);
  draw();
}

function show(chosen) {
  if (chosen && chosen.stage.id !== game?.stage.id) byId("live").checked = chosen.stage.knockout;
  game = chosen ?? null;
  draft = game && new Draft(game, drafts);
  if (game) picker.follow(game);
}

function open(id) {
  show(games.find((each) => each.id === id));
  byId("difference").value = "";
  draw();
  byId("title").focus();
}

function draw() {
  if (!link.data) return;
  for (const id of ["picker", "mark"]) byId(id).hidden = Boolean(game);
  for (const id of ["sheet", "back", "send", "live-label"]) byId(id).hidden = !game;
  const stage = game ? game.stage : picker.draw(games);
  byId("clock-slot").dataset.clock = stage?.event ?? "";
  write(byId("title"), game ? `${tableOf(game)} · ${say("game", game)}` : (stage?.name ?? say("title")));
  write(byId("subtitle"), game ? describe(game) : link.data.keeper);
  if (!game) return;
  const mayCorrect = link.data.may_correct;
  const listed = games.some(({ id }) => id === game.id);
  drawSheet(game, draft, { mayCorrect, listed, goTo: (index) => edit(() => draft.goTo(index)) });
  byId("history").hidden = !(settings.gamePage && mayCorrect && game.score?.finished);
  byId("history").href = settings.gamePage?.replace(/[0-]{36}/, game.id) ?? "";
}

function describe({ stage, match, rules }) {
  return [stage.name, match, rules.target && say("raceTo", rules)].filter(Boolean).join(" · ");
}

function edit(change) {
  change();
  draw();
}

function queue(finished) {
  const report = { game: game.id, score: { rounds: draft.rounds, finished }, reason: draft.reason.trim() };
  if (draft.correcting && link.data.may_correct) report.replaces = draft.correcting;
  const sides = game.sides.map(({ name, number }) => `${name} #${number}`);
  outbox.add(report, { table: tableOf(game), game: `${say("game", game)} · ${describe(game)}`, sides });
}

function award(winner, difference = Number(byId("difference").value)) {
  if (!draft.award(winner, difference)) return draw();
  byId("difference").value = "";
  const inPlay = !isOver(draft.rounds, draft.rules) && !draft.fault;
  if (byId("live").checked && inPlay && !draft.correcting) queue(false);
  draw();
  if (draft.ready) byId("send").focus();
}

function count() {
  const setTwenties = (twenties) => twenties.forEach((sunk, side) => draft.setTwenties(side, sunk));
  // This starts the draft, so that a change of schedule cannot take the game from under the counter.
  setTwenties(draft.twenties);
  const sides = game.sides.map(({ name }, side) => ({ name, colour: (game.stage.colours ?? DEFAULT_SIDES)[side].colour }));
  const terms = { rules: game.rules, sides, totals: total(draft.rounds.slice(0, draft.at), "points") };
  const use = ({ round, winner, difference }) => {
    setTwenties(round.twenties);
    award(winner, difference);
  };
  countBoard({ key: `${game.id}.${draft.at}`, terms, twenties: draft.twenties, use });
}

function send() {
  if (!draft?.ready) return;
  const [done, correcting] = [game, draft.correcting];
  queue(true);
  draft.discard();
  open(correcting ? null : nextAfter(done, games)?.id);
}

const clicks = {
  back: () => open(null),
  send,
  count,
  undo: () => edit(() => draft.undo()),
  time: () => edit(() => draft.runOutOfTime()),
  correct: () => edit(() => draft.correct(game)),
  cancel: () => {
    draft.discard();
    open(game.id);
  },
  "outbox-button": () => {
    byId("outbox").showModal();
    drawStatus(outbox, link);
    link.sync();
  },
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);

byId("sheet").addEventListener("click", ({ target }) => {
  const { winner, reason } = target.dataset;
  if (winner) award(winner === "level" ? null : Number(winner));
  if (reason !== undefined) edit(() => draft.setReason(target.textContent));
});
byId("sheet").addEventListener("input", ({ target }) => {
  const { twentiesOf } = target.dataset;
  if (twentiesOf) edit(() => draft.setTwenties(Number(twentiesOf), Number(target.value)));
  if (target.id === "reason") edit(() => draft.setReason(target.value));
});

outbox.addEventListener("change", refresh);
link.addEventListener("change", refresh);
link.sync();
