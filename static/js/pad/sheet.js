// Drawing one game: its sides, its rounds, and the keys for the round in hand.

import { isTraditional, queries, total } from "../score-rules.js";
import { byId, dashed, element, fill, say, toggle, who, write } from "../page.js";

const LONG_NAME = 22;

const all = (selector) => [...byId("sheet").querySelectorAll(selector)];

/** `goTo(index)` is called when a round is chosen. */
export function drawSheet(game, draft, { mayCorrect, listed, goTo }) {
  const settled = Boolean(game.score?.finished) && !draft.started;
  const { rounds } = settled ? game.score : draft;
  const score = settled ? game.score : { points: total(rounds, "points"), twenties: total(rounds, "twenties") };
  const editing = !settled && draft.editing;

  byId("sheet").classList.toggle("long-names", game.sides.some(({ name }) => name.length > LONG_NAME));
  drawSides(game, score, editing ? draft.at : null);
  drawRounds(game, rounds, editing ? draft.at : null, settled ? null : goTo);
  drawRemarks(game, draft, { settled, mayCorrect, listed });
  byId("editor").hidden = !editing;
  if (editing) drawEditor(game, draft);

  byId("summary").hidden = editing;
  write(byId("verdict"), verdict(game, score));
  byId("hint").hidden = settled;
  byId("reason-field").hidden = !draft.correcting;
  if (byId("reason").value !== draft.reason) byId("reason").value = draft.reason;

  byId("undo").hidden = settled;
  byId("undo").disabled = rounds.length === 0;
  byId("count").hidden = !editing;
  byId("time").hidden = settled || !draft.canRunOutOfTime;
  byId("cancel").hidden = settled || !(game.score?.finished || draft.correcting || !listed);
  byId("correct").hidden = !settled;
  write(byId("correct"), say(mayCorrect ? "correct" : "object"));
  byId("live-label").hidden = settled || Boolean(draft.correcting);
  byId("send").hidden = settled;
  byId("send").disabled = !draft.ready;
  write(byId("send"), editing ? say("send") : say("sendScore", { score: dashed(score.points) }));
}

function drawSides(game, score, roundIndex) {
  const first = game.first_shot && roundIndex !== null ? ("ab".indexOf(game.first_shot) + roundIndex) % 2 : null;
  all("[data-side]").forEach((panel, side) => {
    const part = (name) => panel.querySelector(`[data-${name}]`);
    const colour = game.stage.colours?.[side];
    fill(part("name"), who(game.sides[side]));
    write(part("colour"), colour?.label ?? "");
    part("colour").className = colour ? `colour colour-${colour.colour}` : "";
    // In a knockout, side A is the higher seed.
    const chooses = !game.first_shot && game.stage.knockout && roundIndex === 0 && side === 0;
    const shot = chooses ? "chooses" : side === first ? "first" : "hammer";
    write(part("shot"), say(shot));
    part("shot").hidden = first === null && !chooses;
    part("shot").classList.toggle("plain", side !== first);
    write(part("points"), score.points[side]);
    write(part("twenties"), say("twenties", { count: score.twenties[side] ?? "?" }));
  });
}

function drawRounds(game, rounds, at, goTo) {
  const expected = goTo && !game.rules.target ? game.rules.rounds : 0;
  const queried = queries(rounds).map(({ round }) => round - 1);
  const cells = Array.from({ length: Math.max(rounds.length, expected, at === null ? 0 : at + 1) }, (_, index) => {
    const round = rounds[index];
    const detail = round && (round.played ? say("twenties", { count: dashed(round.twenties) }) : say("notBegun"));
    const cell = toggle(
      `round-${index + 1}`,
      index === at,
      () => goTo(index),
      queried.includes(index) ? "quiet queried" : "quiet",
      element("span", {}, `${say("round", { number: index + 1 })} `),
      element("strong", {}, round ? `${dashed(round.points)} ` : "·"),
      element("span", {}, detail ?? "\u00a0"),
    );
    cell.disabled = !goTo || index > rounds.length;
    return cell;
  });
  fill(byId("rounds"), ...cells);
}

function drawRemarks(game, draft, { settled, mayCorrect, listed }) {
  const notice = (tone, name, values) => element("p", { className: `notice ${tone}` }, say(name, values));
  const { fault } = draft;
  const overtaken = !settled && !draft.correcting && game.score?.finished;
  fill(
    byId("remarks"),
    !listed && notice("error", "gone"),
    game.stage.locked && notice("warning", "locked"),
    game.status === "disputed" && notice("warning", "inDispute"),
    overtaken && notice("warning", "alreadyIn", { score: dashed(game.score.points) }),
    draft.correcting && !mayCorrect && !draft.editing && notice("", "objection"),
    !settled && fault && notice("error", `fault-${fault.code}`, fault),
    // Queries wait for the end, so that the keys never move under a finger.
    ...(settled || draft.editing ? [] : queries(draft.rounds).map((query) => notice("warning", "query", query))),
  );
}

function drawEditor(game, draft) {
  all("[data-keys]").forEach((fieldset, side) => {
    const keys = fieldset.querySelector(".keys");
    if (keys.children.length !== game.rules.discs + 1) {
      keys.replaceChildren(...Array.from({ length: game.rules.discs + 1 }, (_, count) => twentiesKey(side, count)));
    }
    write(fieldset.querySelector("legend"), say("twentiesOf", game.sides[side]));
    keys.querySelectorAll("input").forEach((key, count) => (key.checked = count === draft.twenties[side]));
    const winner = byId("sheet").querySelector(`[data-winner="${side}"]`);
    write(winner, game.sides[side].name);
    winner.className = game.stage.colours ? `colour-${game.stage.colours[side].colour}` : "";
  });
  byId("difference-label").hidden = !isTraditional(game.rules);
  write(byId("question"), say(isTraditional(game.rules) ? "questionAhead" : "question", { number: draft.at + 1 }));
}

function twentiesKey(side, count) {
  const key = element("input", { type: "radio", name: `twenties-${side}`, value: count });
  key.dataset.twentiesOf = side;
  return element("label", {}, key, `${count}`);
}

function verdict(game, { points, forfeit }) {
  const winner = Number(points[1] > points[0]);
  if (forfeit || points[0] === points[1]) return say(forfeit ? "forfeit" : "draw", { score: dashed(points) });
  return say("wins", { name: game.sides[winner].name, score: dashed([points[winner], points[1 - winner]]) });
}
