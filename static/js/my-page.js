// Lets a player mark an entrant's page as their own, and links to it from the tournament's other pages.
// Only this phone remembers it, so the pages themselves stay the same for everyone.

const link = document.getElementById("my-page");
const button = document.getElementById("this-is-me");
const key = `twenties.my-page.${link.dataset.tournament}`;

function show() {
  const mine = localStorage.getItem(key);
  link.hidden = !mine;
  link.href = mine;
  if (button) button.hidden = mine === location.pathname;
}

button?.addEventListener("click", () => {
  localStorage.setItem(key, location.pathname);
  show();
  link.focus();
});
show();
