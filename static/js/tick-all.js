// data-tick-all makes a checkbox tick or clear every other one in its table.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-tick-all]")) return;
  for (const box of target.closest("table").querySelectorAll("input[type=checkbox]")) box.checked = target.checked;
});
