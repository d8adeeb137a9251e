// Behaviour that the organiser's pages ask for with data attributes.

import "./chosen.js";

// data-confirm, on a form or its button, asks before it is sent.
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// A second click on a form that is on its way sends nothing. The wait is short, because a download or a
// lost request leaves the page as it is.
const DOUBLE_CLICK_MS = 3000;
let lastSent = null;
window.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const values = `${new URLSearchParams(new FormData(form))} ${submitter?.name}=${submitter?.value}`;
  const repeated = lastSent?.form === form && lastSent.values === values;
  if (repeated && timeStamp - lastSent.timeStamp < DOUBLE_CLICK_MS) event.preventDefault();
  else lastSent = { form, values, timeStamp };
});
window.addEventListener("pageshow", () => (lastSent = null));

// A form that comes back refused opens at its first fault, which on a phone is often out of sight.
window.addEventListener("pageshow", () => document.querySelector("[aria-invalid=true]")?.focus());

// data-submit-on-change sends a field's form as soon as the field changes.
document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit-on-change]")) event.target.form.requestSubmit();
});

document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["X-CSRFToken"] = document.querySelector("meta[name=csrf-token]").content;
});

// htmx fails in silence, which would leave an old preview or list looking like the answer.
const status = document.getElementById("request-status");
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => (status.textContent = status.dataset.text));
}
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && status.replaceChildren());

// A live part may bring new elements that use htmx.
document.addEventListener("live:updated", ({ target }) => window.htmx.process(target));

// data-local-zone starts a choice of time zone at the browser's own.
for (const select of document.querySelectorAll("select[data-local-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

// data-sets="name=value&…" fills in other fields of the form when this one is chosen.
document.addEventListener("change", ({ target }) => {
  for (const [name, value] of new URLSearchParams(target.dataset.sets)) target.form.elements[name].value = value;
});
