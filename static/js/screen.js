// Turns a big screen's pages. An update replaces their contents, but not the place reached or the time until the next.

const IDLE = 4000;
// The hall is waiting for these pages, so a new one is shown at once.
const NEWS = /^(moves|podium)-/;

const deck = () => document.getElementById("slides");
const hold = document.getElementById("hold");
const isHeld = () => hold.getAttribute("aria-pressed") === "true";

let known = [];
let current = null;
let shownAt = performance.now();
let idleTimer = null;

function show(id) {
  if (id !== current) shownAt = performance.now();
  current = id;
  for (const slide of deck().children) slide.hidden = slide.id !== id;
}

function turn(step) {
  show(known.at((known.indexOf(current) + step) % known.length));
}

function takeStock() {
  const ids = [...deck().children].map((slide) => slide.id);
  // If the page on show has gone, so that nothing is skipped, go to the next of those that remain.
  const onwards = known.slice(known.indexOf(current));
  const news = current && !isHeld() ? ids.find((id) => NEWS.test(id) && !known.includes(id)) : undefined;
  known = ids;
  show(news ?? onwards.find((id) => ids.includes(id)) ?? ids[0]);
}

function wake() {
  document.body.classList.add("awake");
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => document.body.classList.remove("awake"), IDLE);
}

setInterval(() => {
  const due = performance.now() - shownAt >= deck().dataset.seconds * 1000;
  if (due && !isHeld()) turn(1);
  document.body.classList.toggle("timing", deck().querySelector("[data-state=running], [data-state=break], .clocks") !== null);
}, 250);

document.addEventListener("live:updated", takeStock);
document.addEventListener("pointermove", wake);
document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "PageDown") turn(1);
  if (key === "ArrowLeft" || key === "PageUp") turn(-1);
});
hold.addEventListener("click", () => hold.setAttribute("aria-pressed", !isHeld()));
document.getElementById("full-screen").addEventListener("click", () => {
  const page = document.documentElement;
  // eslint-disable-next-line no-restricted-properties -- Safari before 16.4 has it only under a prefix
  (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page);
});

takeStock();
wake();
