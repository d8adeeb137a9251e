// The drawn board: its measurements, the discs on it, and the fingers and keys that move them.
//
// A disc: {id, side, value, onLine, x, y}. A 20 lies at the centre.

import { byId } from "../page.js";
import { valueAt } from "./count.js";

const svg = byId("board");
const radiusOf = (selector) => Number(svg.querySelector(selector).getAttribute("r"));
const DISC = radiusOf("[data-disc]");
const SURFACE = radiusOf("[data-surface]");
const HOLE = radiusOf("[data-hole]");
const LINES = {
  rings: [15, 10, 5].map((value) => ({ value, radius: radiusOf(`[data-ring="${value}"]`) })),
  reach: DISC + svg.querySelector("[data-lines]").getAttribute("stroke-width") / 2,
};
// A finger is far wider than a disc drawn to scale, so a tap this near a disc or the hole means that one.
const GRAB = 2 * DISC;
const STEP = DISC / 2;
const ZOOM = 2.6;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CENTRE = { x: 0, y: 0 };

const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** Where a disc let go at `point` lies and what it is worth, or null in the ditch. */
function lie(point) {
  const distance = apart(point, CENTRE);
  if (distance > SURFACE) return null;
  if (distance < HOLE + DISC / 2) return { ...CENTRE, value: 20, onLine: false };
  return { ...point, ...valueAt(distance, LINES) };
}

/** A place worth `value`, clear of `discs` if there is one, as near as can be to that side's edge of the board. */
export function freePlace(value, side, discs) {
  if (value === 20) return lie(CENTRE);
  const outer = LINES.rings.find((ring) => ring.value === value).radius;
  const places = [3.8, 1.6].flatMap((inset) => {
    const radius = outer - inset * DISC;
    const count = Math.floor((2 * Math.PI * radius) / (2.2 * DISC));
    return Array.from({ length: count }, (_, index) => {
      const angle = Math.PI * (1 - side + ((-1) ** index * Math.ceil(index / 2) * 2) / count);
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
  });
  return lie(places.find((place) => discs.every((disc) => apart(disc, place) >= 2 * DISC)) ?? places[0]);
}

/** Show `discs`. Their elements are kept from one drawing to the next, and with them the focus. */
export function drawBoard(discs, { sides, chosen, describe }) {
  const layer = byId("board-discs");
  const old = new Map([...layer.children].map((each) => [Number(each.dataset.id), each]));
  for (const disc of discs) {
    const drawn = old.get(disc.id) ?? layer.appendChild(discElement(disc.id));
    old.delete(disc.id);
    drawn.setAttribute("transform", `translate(${disc.x} ${disc.y})`);
    drawn.setAttribute("aria-label", describe(disc));
    drawn.setAttribute("class", `disc side-${disc.side} colour-${sides[disc.side].colour}`);
    drawn.classList.toggle("chosen", disc === chosen);
    drawn.classList.toggle("worthless", disc.value === 0);
  }
  old.forEach((each) => each.remove());
  const shown = discs.includes(chosen);
  byId("loupe").toggleAttribute("hidden", !shown);
  if (shown) svg.querySelector("#loupe use").setAttribute("transform", `scale(${ZOOM}) translate(${-chosen.x} ${-chosen.y})`);
}

function discElement(id) {
  const part = (tag, attributes) => {
    const made = document.createElementNS(svg.namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    return made;
  };
  const disc = part("g", { "data-id": id, tabindex: 0, role: "button" });
  disc.append(
    part("circle", { r: 2.3 * DISC, class: "disc-halo" }),
    part("use", { href: "#disc-shape" }),
    part("circle", { r: DISC / 2, class: "disc-mark" }),
  );
  return disc;
}

/** Tell `counter` what is done to the board. Putting a disc at null removes it. */
export function watchBoard(counter) {
  const pointOf = ({ clientX, clientY }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return { x, y };
  };
  const discNear = (point) =>
    counter.discs
      .filter((disc) => disc.value !== 20 && apart(disc, point) < GRAB)
      .sort((one, other) => apart(one, point) - apart(other, point))[0];
  const discOf = ({ target }) => counter.discs.find(({ id }) => id === Number(target.dataset.id));
  let drag = null;
  let pressedDisc = false;

  // A finger on a disc drags it. Anywhere else it may scroll the page.
  const holdStill = (event) => drag && event.cancelable && event.preventDefault();
  svg.addEventListener("touchmove", holdStill, { passive: false });
  svg.addEventListener("pointerdown", (event) => {
    const from = pointOf(event);
    const disc = lie(from)?.value === 20 ? null : discNear(from);
    drag = disc ? { disc, from, moved: false } : null;
    pressedDisc = Boolean(disc);
    if (!disc) return;
    svg.setPointerCapture(event.pointerId);
    counter.choose(disc);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!drag) return;
    const point = pointOf(event);
    if (!drag.moved && apart(point, drag.from) < STEP) return;
    const to = { x: drag.disc.x + point.x - drag.from.x, y: drag.disc.y + point.y - drag.from.y };
    counter.put(drag.disc, lie(to), { continuing: drag.moved });
    drag.moved = true;
  });
  for (const end of ["pointerup", "pointercancel"]) svg.addEventListener(end, () => (drag = null));
  svg.addEventListener("click", (event) => {
    const place = !pressedDisc && lie(pointOf(event));
    if (place) counter.add(place);
  });

  // On the board's parent, because Chromium puts an SVG that listens for focus in the tab order.
  svg.parentElement.addEventListener("focusin", (event) => !drag && discOf(event) && counter.choose(discOf(event)));
  svg.addEventListener("keydown", (event) => {
    const [disc, arrow] = [discOf(event), ARROWS[event.key]];
    if (!disc || !(arrow || ["Delete", "Backspace"].includes(event.key))) return;
    event.preventDefault();
    // A short step would fall back into the hole.
    const step = event.shiftKey || disc.value === 20 ? 4 * STEP : STEP;
    counter.put(disc, arrow ? lie({ x: disc.x + step * arrow[0], y: disc.y + step * arrow[1] }) : null);
    if (!event.target.isConnected) byId("counter-undo").focus();
  });
}
