// Lists what static/ uses that one of the browsers in package.json lacks, and fails if there is any.

import { readFileSync, readdirSync } from "node:fs";

import { scriptFaults } from "./scripts.js";
import { styleFaults } from "./styles.js";

const STATIC = new URL("../../static/", import.meta.url);
// What a library uses only after asking whether the browser has it, or only for polish.
const EXCUSED = {
  "vendor/htmx/htmx.min.js": /moveBefore|parseHTMLUnsafe|startViewTransition/,
  "vendor/idiomorph/idiomorph.min.js": /moveBefore/,
  "vendor/pico/pico.min.css": /"::(-moz-|-webkit-|selection)|":has"|justify-content/,
};

function faultsIn(name, code) {
  if (name.endsWith(".css")) return styleFaults(code);
  return scriptFaults(code, { ancient: name.endsWith("too-old.js") });
}

function fail(text) {
  console.error(text);
  process.exitCode = 1;
}

// An upgrade of a linter must not leave it passing everything.
const TOO_NEW = {
  ".js": [
    "list.findLast(Boolean)", "structuredClone(game)", "Object.hasOwn(game, 'id')", "AbortSignal.any([])", "menu.showPopover()",
    "class A { static {} }", "/(?<=a)b/", "await ready", "card.querySelector('tr:has(td)')",
  ],
  ".css": [
    "a:has(b) { color: red }", "a { height: 100dvh }", "a { color: color-mix(in srgb, red, blue) }", "a { translate: 1px }",
    "@container (min-width: 1px) { a { color: red } }", "a { b { color: red } }", "@media (width > 1px) { a { color: red } }",
  ],
};
for (const [ending, samples] of Object.entries(TOO_NEW)) {
  for (const code of samples) if (!(await faultsIn(ending, code)).length) fail(`The check let this through: ${code}`);
}

const names = readdirSync(STATIC, { recursive: true }).filter((name) => /\.(css|js)$/.test(name));
for (const name of names) {
  for (const { line, message } of await faultsIn(name, readFileSync(new URL(name, STATIC), "utf8"))) {
    if (!EXCUSED[name]?.test(message)) fail(`static/${name}:${line}: ${message}`);
  }
}
console.log(`Checked ${names.length} files.`);
