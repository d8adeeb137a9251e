// Drawing one game: its sides, its rounds, and the keys for the round in hand.

import { byId, dashed, element, fill, say, toggle, who, write } from "../page.js";
import { isDoubleForfeit, isTraditional, losersLead, queries } from "../score-rules.js";

// Too long for one line, or with a word that half a phone's width would break.
const LONG_NAME = /.{23}|\S{13}/;

const all = (selector) => [...byId("sheet").querySelectorAll(selector)];

/** `goTo(index)` is called when a round is chosen. */
export function drawSheet(game, draft, { mayCorrect, listed, goTo }) {
  const settled = Boolean(game.score?.finished) && !draft.started;
  const score = settled ? game.score : draft.soFar;
  const editing = !settled && draft.editing;
  const byTotals = settled ? score.rounds.length === 0 : Boolean(draft.totals);
  const inHand = editing && !byTotals ? draft.at : null;

  byId("sheet").classList.toggle("long-names", game.sides.some(({ name }) => LONG_NAME.test(name)));
  drawSides(game, score, game.first_shot || draft.firstShot, inHand);
  drawRounds(game, score.rounds, inHand, settled ? null : goTo);
  drawRemarks(game, draft, { settled, mayCorrect, listed });
  if (editing) (byTotals ? drawTotals : drawEditor)(game, draft);
  write(byId("verdict"), verdict(game, score));
  if (byId("reason").value !== draft.reason) byId("reason").value = draft.reason;

  showOnly({
    rounds: !byTotals,
    editor: inHand !== null,
    totals: editing && byTotals,
    summary: !editing,
    hint: !settled && !byTotals,
    "reason-field": draft.correcting,
    undo: !settled && (byTotals ? !editing : score.rounds.length > 0),
    way: editing && draft.allowsTotals && score.rounds.length === 0,
    hammer: inHand !== null && !game.first_shot,
    count: inHand !== null,
    time: !settled && draft.canRunOutOfTime,
    cancel: !settled && (game.score?.finished || draft.correcting || !listed),
    correct: settled,
    "live-label": !settled && !byTotals && !draft.correcting,
    send: !settled,
  });
  write(byId("undo"), say(byTotals ? "changeTotals" : "undo"));
  write(byId("way"), say(byTotals ? "byRounds" : "byTotals"));
  write(byId("hammer"), say(draft.firstShot ? "swapHammer" : "setHammer"));
  write(byId("correct"), say(mayCorrect ? "correct" : "object"));
  write(byId("send"), editing ? say("send") : say("sendScore", { score: dashed(score.points) }));
  byId("send").disabled = !draft.ready;
}

function showOnly(shown) {
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
}

function drawSides(game, score, firstShot, roundIndex) {
  const first = firstShot && roundIndex !== null ? ("ab".indexOf(firstShot) + roundIndex) % 2 : null;
  all("[data-side]").forEach((panel, side) => {
    const part = (name) => panel.querySelector(`[data-${name}]`);
    const colour = game.stage.colours?.[side];
    fill(part("name"), who(game.sides[side]));
    write(part("colour"), colour?.label ?? "");
    part("colour").className = colour ? `colour colour-${colour.colour}` : "";
    // In a knockout, side A is the higher seed.
    const chooses = !firstShot && game.stage.knockout && roundIndex === 0 && side === 0;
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
  const lead = !settled && draft.totals?.points && losersLead(draft.totals);
  const overtaken = !settled && !draft.correcting && game.score?.finished;
  fill(
    byId("remarks"),
    !listed && notice("error", "gone"),
    game.stage.locked && notice("warning", "locked"),
    game.status === "disputed" && notice("warning", "inDispute"),
    overtaken && notice("warning", "alreadyIn", { score: dashed(game.score.points) }),
    draft.correcting && !mayCorrect && !draft.editing && notice("", "objection"),
    !settled && fault && notice("error", `fault-${fault.code}`, fault),
    lead && notice("warning", "queryTotals", { lead }),
    // Queries wait for the end, so that the keys never move under a finger.
    ...(settled || draft.editing ? [] : queries(draft.score.rounds).map((query) => notice("warning", "query", query))),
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

/** Each side's winning scores are under its name, with the draw between them. */
function drawTotals({ sides, rules: { rounds } }, { totals }) {
  const key = (points) => {
    const button = element("button", { className: points === rounds ? "quiet" : "" }, dashed([points, 2 * rounds - points]));
    button.dataset.share = points;
    return button;
  };
  const margins = Array.from({ length: rounds }, (_, index) => rounds - index);
  const wins = (side, sign) => [
    element("p", {}, say("won", sides[side])),
    ...margins.map((margin) => key(rounds + sign * margin)),
  ];
  const columns = [wins(0, 1), [element("p", {}, say("level")), key(rounds)], wins(1, -1)];
  fill(byId("shares"), ...columns.map((column) => element("div", {}, ...column)));
  all("#totals label").forEach((label, side) => {
    const [box, count] = [label.querySelector("input"), totals.twenties[side]];
    write(label.querySelector("span"), say("twentiesOf", sides[side]));
    if (box !== document.activeElement) box.value = count ?? "";
  });
}

function twentiesKey(side, count) {
  const key = element("input", { type: "radio", name: `twenties-${side}`, value: count });
  key.dataset.twentiesOf = side;
  return element("label", {}, key, `${count}`);
}

function verdict(game, { points, forfeit }) {
  if (isDoubleForfeit({ points, forfeit })) return say("bothForfeit");
  const winner = Number(points[1] > points[0]);
  if (forfeit || points[0] === points[1]) return say(forfeit ? "forfeit" : "draw", { score: dashed(points) });
  return say("wins", { name: game.sides[winner].name, score: dashed([points[winner], points[1 - winner]]) });
}
