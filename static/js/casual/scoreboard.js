// The casual scoreboard: choosing how to play, and then one table's game.

import { countBoard } from "../counter/dialog.js";
import "../double-taps.js";
import { byId } from "../page.js";
import { LocalStore } from "../local-store.js";
import { readChoices } from "./choices.js";
import { Game } from "./game.js";
import { drawGame } from "./view.js";

const store = new LocalStore("twenties.casual.1.");
const game = new Game(store);
const form = byId("choices");
const colours = [0, 1].map((side) => form.elements[`colour-${side}`]);
let choosing = false;

function draw(refusal = null) {
  const playing = Boolean(game.now) && !choosing;
  form.hidden = playing;
  byId("play").hidden = !playing;
  byId("resume").hidden = !game.now;
  byId("no-storage").hidden = !store.failing;
  if (playing) drawGame(game, refusal);
  // The button that was pressed may just have gone.
  const pressed = document.activeElement;
  if (pressed.disabled || pressed.closest("[hidden]")) (playing ? byId("stage") : form.querySelector("h1")).focus();
}

function choose() {
  for (const [name, value] of Object.entries(game.now.form)) form.elements[name].value = value;
  form.dispatchEvent(new Event("change", { bubbles: true }));
  choosing = true;
}

function count() {
  const { number, rounds, twenties } = game.now;
  const use = ({ round, counts }) => {
    game.endRound({ ...round, counts });
    draw();
  };
  countBoard({ key: `${game.now.begun}.${number}.${rounds.length}`, terms: game.terms, twenties, use });
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const sides = colours.map((select, side) => ({
    colour: select.value,
    name: form.elements[`name-${side}`].value.trim() || select.selectedOptions[0].text,
  }));
  game.start({ ...readChoices(form), sides, form: Object.fromEntries(new FormData(form)), begun: Date.now() });
  choosing = false;
  draw();
});

// The sides cannot share a colour, so the other one gives way.
colours.forEach((select, side) => {
  const other = colours[1 - side];
  select.addEventListener("change", () => {
    if (other.value === select.value) other.selectedIndex = Number(select.selectedIndex === 0);
  });
});

const clicks = {
  count,
  new: choose,
  resume: () => (choosing = false),
  again: () => game.playAgain(),
  swap: () => game.swapHammer(),
  undo: () => game.undo(),
  "knock-out": () => game.knockOut(),
};
for (const [id, action] of Object.entries(clicks)) {
  byId(id).addEventListener("click", () => {
    action();
    draw();
  });
}

byId("play").addEventListener("click", ({ target }) => {
  const { twenty, taker } = target.dataset;
  if (twenty) draw(game.sink(Number(twenty)));
  if (!taker) return;
  game.award(taker === "level" ? null : Number(taker));
  draw();
});

// Each shot is asked about afresh.
byId("guides").parentElement.addEventListener("toggle", ({ target }) => target.open || byId("guides").reset());
window.addEventListener("storage", () => draw());
draw();
