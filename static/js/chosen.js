// Lets a stylesheet show the parts of a form that go with what is chosen, in browsers that lack :has() too.
// An element with data-choices gets data-chosen, such as "kind=pools take=all". Names lose any prefix up to a hyphen.

function note() {
  for (const group of document.querySelectorAll("[data-choices]")) {
    const fields = [...group.querySelectorAll("select, input:checked, input[type=number]")];
    group.dataset.chosen = fields.map(({ name, value }) => `${name.split("-").pop()}=${value}`).join(" ");
  }
}

// On the window, these come after any other script that changes a field in answer.
for (const type of ["input", "change", "pageshow", "htmx:afterSwap", "htmx:afterSettle"]) window.addEventListener(type, note);
note();
