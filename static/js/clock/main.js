// Fills in each element that has data-clock, the id of an event: its data-state, and the text of its .clock-time.
// A running clock is known by the moment that it ends, so it needs no network to go on.

import { ring } from "./bell.js";
import { serverTime, timed } from "./server-time.js";

const POLL = 3000;
const PATIENCE = 5000;
const TICK = 100;
// A page that wakes long after the end keeps quiet.
const RINGS_WITHIN = 5;

const address = document.getElementById("clock-link").dataset.readings;

let clocks = {};
let asking = false;
// The ends that this page has counted down towards and not yet reached.
const awaited = new Set();

function read({ state, ends, left }) {
  if (ends === undefined) return { state, left };
  const remaining = ends - serverTime();
  if (remaining > 0) awaited.add(ends);
  else if (awaited.delete(ends) && remaining > -RINGS_WITHIN) ring();
  return remaining > 0 ? { state, left: remaining } : { state: "over", left: 0 };
}

function paint() {
  for (const face of document.querySelectorAll("[data-clock]")) {
    const clock = clocks[face.dataset.clock];
    if (!clock) continue;
    const { state, left } = read(clock);
    const seconds = Math.ceil(left);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const time = face.querySelector(".clock-time");
    if (face.dataset.state !== state) face.dataset.state = state;
    if (time.textContent !== text) time.textContent = text;
  }
}

async function ask() {
  if (asking || !document.querySelector("[data-clock]")) return;
  asking = true;
  const abort = new AbortController();
  const limit = setTimeout(() => abort.abort(), PATIENCE);
  try {
    const answer = await timed(async () => (await fetch(address, { signal: abort.signal })).json());
    clocks = answer.clocks;
    paint();
  } catch {
    // Out of touch: the last readings stand.
  } finally {
    clearTimeout(limit);
    asking = false;
  }
}

document.addEventListener("live:updated", () => {
  paint();
  ask();
});
document.addEventListener("visibilitychange", ask);
window.addEventListener("online", ask);
setInterval(ask, POLL);
setInterval(paint, TICK);
ask();
