// data-warn-unsaved on a long form asks before its edits are lost to a link or a closed tab.
for (const form of document.querySelectorAll("form[data-warn-unsaved]")) {
  let edited = false;
  form.addEventListener("input", () => (edited = true));
  form.addEventListener("submit", () => (edited = false));
  window.addEventListener("beforeunload", (event) => edited && event.preventDefault());
}
