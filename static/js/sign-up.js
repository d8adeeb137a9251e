// Asks for a partner only under an event that is ticked. Without this script every field is shown.

function showPartners() {
  for (const choice of document.querySelectorAll(".event-choice")) {
    const { checked } = choice.querySelector("input[type=checkbox]");
    choice.classList.toggle("ticked", checked);
    for (const partner of choice.querySelectorAll(".partner")) partner.hidden = !checked;
  }
}

document.addEventListener("input", ({ target }) => {
  // A name and “Find me a partner” rule each other out.
  const partner = target.closest(".partner");
  if (!partner) return;
  const [name, find] = ["text", "checkbox"].map((type) => partner.querySelector(`input[type=${type}]`));
  if (target === name) find.checked = false;
  else if (find.checked) name.value = "";
});

for (const type of ["change", "pageshow"]) window.addEventListener(type, showPartners);
showPartners();
