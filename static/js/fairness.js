// Pointing at a seat in a ring lights up its opponents for a moment. Choosing it is a plain link.

const rings = document.querySelector(".rings");
const discs = [...rings.querySelectorAll(".disc")];

function preview(pointed) {
  const numbers = pointed ? [pointed.dataset.number, ...pointed.dataset.meets.split(" ")] : [];
  rings.classList.toggle("previewing", Boolean(pointed));
  for (const disc of discs) disc.classList.toggle("previewed", numbers.includes(disc.dataset.number));
}

rings.addEventListener("pointerover", (event) => {
  if (event.pointerType === "mouse") preview(event.target.closest(".disc"));
});
rings.addEventListener("pointerleave", () => preview(null));
