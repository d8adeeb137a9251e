// Shows the parts of a form that go with what is chosen, in browsers that lack :has() too. There are two ways.
// For a stylesheet, an element with data-choices gets data-chosen, such as "kind=pools take=all".
// Within one, a part with data-when="kind=swiss fill=blocks+pools!=1" is hidden unless one of its conditions holds.
// Names lose any prefix up to a hyphen.

const nameOf = (field) => field.name.split("-").pop();
const fieldsOf = (group) => [...group.querySelectorAll("select, input:checked, input[type=number]")];

// A test is about the nearest fields of that name. One that is hidden passes no test.
function passes(part, test) {
  const [, name, negated, value] = test.match(/^(\w+)(!?)=(.*)$/);
  for (let group = part.closest("[data-choices]"); group; group = group.parentElement.closest("[data-choices]")) {
    const fields = fieldsOf(group).filter((field) => nameOf(field) === name);
    if (fields.length) return fields.some((field) => !field.closest("[hidden]") && (field.value === value) !== Boolean(negated));
  }
  return false;
}

function showParts() {
  let changed = false;
  for (const part of document.querySelectorAll("[data-when]")) {
    const hidden = !part.dataset.when.split(" ").some((tests) => tests.split("+").every((test) => passes(part, test)));
    if (part.hidden !== hidden) [part.hidden, changed] = [hidden, true];
  }
  // Hiding or showing a field can change a part that comes before it.
  if (changed) showParts();
}

function note() {
  for (const group of document.querySelectorAll("[data-choices]")) {
    group.dataset.chosen = fieldsOf(group).map((field) => `${nameOf(field)}=${field.value}`).join(" ");
  }
  showParts();
}

// On the window, these come after any other script that changes a field in answer.
for (const type of ["input", "change", "pageshow", "htmx:afterSwap", "htmx:afterSettle"]) window.addEventListener(type, note);
note();
