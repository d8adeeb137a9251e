// Reading the form that chooses how to play. The server writes into each option what it means.

import "../chosen.js";

/** The chosen rules, and the words of the options that make them up. */
export function readChoices(form) {
  const ruleSet = form.querySelector("[name=rule_set]:checked");
  const options = [...form.querySelectorAll(`[data-rule-set=${ruleSet.value}] option:checked`)];
  return {
    rules: Object.assign({ rule_set: ruleSet.value }, ...options.map((option) => JSON.parse(option.dataset.rules))),
    words: [ruleSet.parentElement, ...options].map((each) => each.textContent),
  };
}
