// What Safari 15.0 or Chrome 90 lacks, as far as Twenties uses it. .ci/browsers/scripts.js lists the same.

function add(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
}

for (const { prototype } of [Array, String]) {
  add(prototype, "at", function (index) {
    return this[index < 0 ? this.length + index : index];
  });
}

add(AbortSignal, "timeout", (milliseconds) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
});

add(HTMLFormElement.prototype, "requestSubmit", function (button) {
  if (button) return button.click();
  const unseen = this.appendChild(Object.assign(document.createElement("button"), { hidden: true }));
  unseen.click();
  unseen.remove();
});

// Safari before 15.4 does not say which button sent a form. Enter in a field clicks a button too.
let clicked = null;
window.addEventListener("click", ({ target }) => (clicked = target.closest?.("button, [type=submit]")), true);
window.addEventListener("submit", (event) => {
  if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
  clicked = null;
}, true);

// Pico spreads an open dialog over the page, so all that is missing is opening and closing it.
for (const dialog of document.querySelectorAll("dialog")) {
  if (dialog.showModal) continue;
  Object.defineProperty(dialog, "open", { get: () => dialog.hasAttribute("open") });
  dialog.showModal = () => {
    dialog.setAttribute("open", "");
    dialog.querySelector("button")?.focus();
  };
  dialog.close = () => {
    dialog.removeAttribute("open");
    dialog.dispatchEvent(new Event("close"));
  };
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  dialog.addEventListener("submit", (event) => {
    if (event.target.getAttribute("method") !== "dialog") return;
    event.preventDefault();
    dialog.close();
  });
}
