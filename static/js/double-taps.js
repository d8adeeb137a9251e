// Counts a double tap as one. Its second half would press the key again, or whatever has come up under the finger.

const WITHIN_MS = 350;
const NEAR_PX = 30;
// Choosing a number or entering a box twice does no harm, and a stepper is meant to be tapped in a run.
const KEYS = "button:not([data-step]), a, summary, [type=checkbox]";

let last = null;

function isSecondHalf({ type, detail, target, timeStamp, clientX, clientY }) {
  if (!last || timeStamp - last.timeStamp >= WITHIN_MS) return false;
  // The keyboard has no position, and the focus may have moved to the next key.
  const byKeyboard = type === "click" && detail === 0;
  return byKeyboard || last.key.contains(target) || Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR_PX;
}

function filter(event) {
  const { type, target, timeStamp, clientX, clientY } = event;
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (type === "click") {
    const key = target.closest(KEYS);
    last = key && { key, timeStamp, clientX, clientY };
  }
}

for (const type of ["pointerdown", "click"]) window.addEventListener(type, filter, { capture: true });
// A key that is held down would press its button over and over.
window.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
