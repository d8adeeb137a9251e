// What a stylesheet may use. Anything newer goes inside @supports, or straight after a fallback for its property.

import browserslist from "browserslist";
import postcss from "postcss";
import stylelint from "stylelint";
import compat from "stylelint-browser-compat";

// A browser that ignores these loses only polish.
const HARMLESS = [
  ...["accent-color", "content-visibility", "field-sizing", "overflow-anchor", "overscroll-behavior", "resize"],
  ...["scroll-behavior", "text-size-adjust", "text-wrap", "-webkit-tap-highlight-color", "zoom"],
].map((name) => `properties.${name}`);
// twenties.css has another focus ring for those that lack it. Safari prints with its own margins.
const PROVIDED_FOR = ["selectors.focus-visible", "at-rules.page", "selectors.-webkit-inner-spin-button"];

const allow = { features: [...HARMLESS, ...PROVIDED_FOR], partialImplementation: true };
const options = { browserslist: browserslist(), allow };
const rules = {
  "plugin/browser-compat": [true, options],
  // No rule may be nested in another.
  "selector-nested-pattern": /^$/,
};
const config = { plugins: [compat], rules };

function guardedParts(code) {
  const guarded = [];
  postcss.parse(code).walk((node) => {
    if (node.name === "supports" || (node.prop && node.prev()?.prop === node.prop)) guarded.push(node.source);
  });
  return guarded;
}

const isBefore = (one, other) => (one.line - other.line || one.column - other.column) <= 0;

export async function styleFaults(code) {
  const { results } = await stylelint.lint({ code, config });
  const guarded = guardedParts(code);
  return results[0].warnings
    .filter((fault) => !guarded.some(({ start, end }) => isBefore(start, fault) && isBefore(fault, end)))
    .map(({ line, text }) => ({ line, message: text }));
}
