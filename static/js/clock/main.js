// Fills in each element that has data-clock, the id of an event: its data-state, and the text of its .clock-time.
// A running clock is known by the moment that it ends, so it needs no network to go on.

import { NEXT_GAME, TIME, WARNING, ring } from "./bell.js";
import { serverTime, timed } from "./server-time.js";

const POLL = 3000;
const PATIENCE = 5000;
const TICK = 100;
// A page that wakes long after the end keeps quiet.
const RINGS_WITHIN = 5;

const address = document.getElementById("clock-link").dataset.readings;

let clocks = {};
let asking = false;
// The moments that this page has counted down towards and not yet reached.
const awaited = new Set();

function ringAt(moment, bell) {
  const remaining = moment - serverTime();
  if (remaining > 0) awaited.add(moment);
  else if (awaited.delete(moment) && remaining > -RINGS_WITHIN) ring(bell);
}

function readGame({ ends, warning }) {
  const left = Math.max(ends - serverTime(), 0);
  ringAt(ends, TIME);
  if (warning) ringAt(ends - warning, WARNING);
  return { state: left ? "running" : "over", left, isEnding: left > 0 && left <= warning };
}

function readBreak({ ends, lapses, left }) {
  ringAt(ends, NEXT_GAME);
  const now = serverTime();
  if (now >= lapses) return { state: "ready", left };
  return { state: now < ends ? "break" : "due", left: Math.max(ends - now, 0) };
}

function read(clock) {
  if (clock.state === "running") return readGame(clock);
  return clock.state === "break" ? readBreak(clock) : clock;
}

function paint() {
  for (const face of document.querySelectorAll("[data-clock]")) {
    const clock = clocks[face.dataset.clock];
    if (!clock) continue;
    const { state, left, isEnding = false } = read(clock);
    const seconds = Math.ceil(left);
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const time = face.querySelector(".clock-time");
    if (face.dataset.state !== state) face.dataset.state = state;
    face.classList.toggle("ending", isEnding);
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
