// Saves a paid mark as it is ticked, and takes the tick back if it could not be saved.

document.addEventListener("change", async ({ target: box }) => {
  if (!box.dataset.paid) return;
  const wanted = box.checked;
  const response = await fetch(box.dataset.paid, {
    method: "POST",
    headers: { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content },
    body: new URLSearchParams(wanted ? { paid: "on" } : {}),
  }).catch(() => null);
  if (response?.status === 204) return;
  box.checked = !wanted;
  window.alert(box.closest("[data-failure-text]").dataset.failureText);
});
