// Choosing an event, a game and a table.

import { byId, dashed, element, fill, say, toggle, who } from "../page.js";
import { addressOf, dotted, placeOf, tableOf, titleOf } from "./names.js";
import { needsScore } from "./schedule.js";

const TONES = { final: "success", unsent: "warning", disputed: "error", refused: "error", pending: "plain" };

export class Picker {
  #stageId = null;
  #number = null;
  #actions;
  #eventId;

  /** actions: {open(id), redraw(), hasDraft(id), byesIn(stage, number)}. It opens at the event `eventId`. */
  constructor(actions, eventId) {
    this.#eventId = eventId;
    this.#actions = actions;
  }

  /** Come back to where `game` is listed. */
  follow(game) {
    this.#stageId = game.stage.id;
    this.#number = game.number;
  }

  /** Returns the stage on show, if there is one. */
  draw(games) {
    const stages = [...new Set(games.map((game) => game.stage))].sort((one, other) => one.order - other.order);
    const ofEvent = stages.filter(({ event }) => event === this.#eventId);
    const likely = ofEvent.length ? ofEvent : stages;
    const lacksScores = (each) => games.some((game) => game.stage === each && needsScore(game));
    const stage = stages.find(({ id }) => id === this.#stageId) ?? likely.find(lacksScores) ?? likely[0];
    const ofStage = games.filter((game) => game.stage === stage);
    // One flight may play a knockout beside another's round robin.
    const [ofMatches, numbered] = [ofStage.filter((game) => game.match), ofStage.filter((game) => !game.match)];
    const numbers = [...new Set(numbered.map((game) => game.number))];
    const number = numbers.includes(this.#number) ? this.#number : (numbered.find(needsScore)?.number ?? numbers.at(-1));

    byId("nothing").hidden = games.length > 0;
    fill(byId("stages"), ...(stages.length > 1 ? stages : []).map((each) => this.#stageButton(each, stage)));
    fill(byId("numbers"), ...numbers.map((each) => this.#numberButton(stage, each, number, numbered)));
    const listed = [...numbered.filter((game) => game.number === number), ...toPlayFirst(ofMatches)];
    const inWaves = listed.some((game) => game.wave > 1);
    fill(byId("tables"), ...listed.map((game) => this.#tile(game, inWaves)));
    const resting = this.#actions.byesIn(stage, number).map(({ name, number }) => `${name} #${number}`);
    fill(byId("byes"), resting.length > 0 && say("byes", { names: resting.join(", ") }));
    drawAllIn(stage, ofStage);
    return stage;
  }

  #choose(stageId, number) {
    [this.#stageId, this.#number] = [stageId, number];
    this.#actions.redraw();
  }

  #stageButton(stage, chosen) {
    return toggle(`stage-${stage.id}`, stage === chosen, () => this.#choose(stage.id, null), "quiet", stage.name);
  }

  #numberButton(stage, number, chosen, games) {
    const done = !games.some((game) => game.number === number && needsScore(game));
    const choose = () => this.#choose(stage.id, number);
    const word = element("span", { className: "word" }, `${say("gameWord")} `);
    return toggle(`game-${stage.id}-${number}`, number === chosen, choose, "quiet", word, `${number}`, done && " ✓");
  }

  #tile(game, inWaves) {
    const status = game.status === "pending" && this.#actions.hasDraft(game.id) ? "draft" : game.status;
    const badge = [say(`status-${status}`), game.score && dashed(game.score.points)].filter(Boolean).join(" ");
    const where = dotted(placeOf(game), game.match && titleOf(game), inWaves && say("wave", game));
    return element(
      "button",
      { id: `table-${game.id}`, className: status === "final" ? "quiet tile done" : "quiet tile", onclick: () => this.#actions.open(game.id) },
      element("strong", {}, tableOf(game)),
      " ",
      element("span", { className: `badge ${TONES[status] ?? ""}` }, badge),
      where && element("span", { className: "muted small" }, where),
      ...game.sides.map(who),
    );
  }
}

const toPlayFirst = (games) => [...games.filter(needsScore), ...games.filter((game) => !needsScore(game))];

/** Only an organiser's pad has this notice, which leads to the event's next step. */
function drawAllIn(stage, games) {
  const notice = byId("all-in");
  if (!notice) return;
  notice.hidden = !stage || games.some(({ status }) => status !== "final");
  if (stage) notice.querySelector("a").href = addressOf("eventPage", stage.event);
}
