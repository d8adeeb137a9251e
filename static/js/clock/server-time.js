// The server's time, in seconds, counted on this device's stopwatch. The device's own date may be anything.

const stopwatch = () => performance.now() / 1000;
const calendar = () => Date.now() / 1000;

let best = null;
let hiddenAt = null;

export const serverTime = () => stopwatch() + best.offset;

/** Run `ask`, whose answer carries the server's time as `now`, and set ours by it. */
export async function timed(ask) {
  const sent = stopwatch();
  const answer = await ask();
  const doubt = (stopwatch() - sent) / 2;
  const sample = { offset: answer.now - (sent + doubt), doubt };
  // The quickest answer is the surest, unless a later one shows that it can no longer be right.
  if (!best || doubt <= best.doubt || Math.abs(sample.offset - best.offset) > doubt + best.doubt) best = sample;
  return answer;
}

// The stopwatch stands still while some devices sleep. The calendar does not, so it says how long that was.
document.addEventListener("visibilitychange", () => {
  const gap = calendar() - stopwatch();
  if (!document.hidden && best && hiddenAt !== null && gap - hiddenAt > 1) best.offset += gap - hiddenAt;
  hiddenAt = document.hidden ? gap : null;
});
