// What a script may use: what the oldest browsers have, and what static/js/older-browsers/shims.js adds.

import { createRequire } from "node:module";

import browserslist from "browserslist";
import { Linter } from "eslint";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const SHIMMED = ["at", "requestSubmit", "showModal", "submitter", "AbortSignal.timeout", "HTMLDialogElement"];
const OLDEST = browserslist();

function isTooNew({ __compat }) {
  return OLDEST.some((browser) => {
    const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
    const [{ version_added: since }] = [__compat.support[name]].flat();
    return !since || since === "preview" || parseFloat(since) > parseFloat(version);
  });
}

const members = Object.entries(data.api).flatMap(([owner, all]) =>
  Object.entries(all).filter(([name]) => name !== "__compat").map(([name, member]) => ({ owner, name, isNew: isTooNew(member) })),
);

// The plugin cannot know a variable's type. So a name is refused anywhere if only new browsers have it on anything.
const oldNames = new Set(members.filter(({ isNew }) => !isNew).map(({ name }) => name));
const newNames = members
  .filter(({ owner }) => /^(Document|Node|Element|HTML\w*Element|(Submit|Keyboard|Mouse)?Event)$/.test(owner))
  .map(({ name }) => name)
  .filter((name) => /^([a-z]+[A-Z]\w+|inert|popover)$/.test(name) && !oldNames.has(name) && !SHIMMED.includes(name));
const newStatics = members
  .filter(({ name, isNew }) => isNew && name.endsWith("_static"))
  .map(({ owner, name }) => ({ object: owner, property: name.replace("_static", "") }))
  .filter(({ object, property }) => !SHIMMED.includes(`${object}.${property}`));
const newMembers = [...[...new Set(newNames)].map((property) => ({ property })), ...newStatics];

const after2021 = es.configs["flat/restrict-to-es2021"].rules;
// These cannot be told from the methods of arrays and of the project's own classes.
const ambiguous = Object.keys(after2021).filter((rule) => /no-(iterator|weakmap)-prototype|-set-prototype-difference/.test(rule));
const had = ["class-instance-fields", "class-private-fields", "class-private-methods", "class-static-fields"];
const allowed = [...ambiguous, ...[...had, "array-prototype-at", "string-prototype-at"].map((name) => `es-x/no-${name}`)];

const config = {
  plugins: { compat, "es-x": es },
  languageOptions: { globals: globals.browser },
  settings: { browsers: OLDEST, polyfills: SHIMMED, "es-x": { aggressive: true } },
  rules: {
    ...after2021,
    ...Object.fromEntries(allowed.map((rule) => [rule, "off"])),
    "es-x/no-regexp-lookbehind-assertions": "error",
    "compat/compat": "error",
    "no-restricted-properties": ["error", ...newMembers.map((each) => ({ ...each, message: "It is too new." }))],
    "no-restricted-syntax": ["error", {
      selector: ":matches(Literal[value=/:has\\(/], TemplateElement[value.raw=/:has\\(/])",
      message: "A selector with :has() is too new.",
    }],
  },
};

/** `ancient` is for the script that tells a browser that it is too old, which any browser must be able to read. */
export function scriptFaults(code, { ancient = false } = {}) {
  const rules = ancient ? { languageOptions: { ecmaVersion: 5, sourceType: "script" } } : config;
  return new Linter().verify(code, rules).map(({ line, message }) => ({ line, message }));
}
