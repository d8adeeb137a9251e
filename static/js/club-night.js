// Ticking a club night's players: all at once, and a count to check against the room.

const form = document.getElementById("tonight");

function count() {
  const ticked = form.querySelectorAll("[name=players]:checked").length;
  const typed = form.elements.new_names.value.split("\n").filter((line) => line.trim()).length;
  document.getElementById("head-count").textContent = ticked + typed;
}

form.querySelector("[data-tick-all]")?.addEventListener("click", (event) => {
  const list = document.getElementById(event.target.dataset.tickAll);
  for (const box of list.querySelectorAll("[name=players]")) box.checked = true;
  count();
});
form.addEventListener("input", count);
count();
