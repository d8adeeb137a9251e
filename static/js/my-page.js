// Lets a player mark an entrant's page as their own. The tournament's other pages then link to it, and pick out
// their rows. Only this phone remembers it, so the pages themselves stay the same for everyone.

const link = document.getElementById("my-page");
const button = document.getElementById("this-is-me");
const key = `twenties.my-page.${link.dataset.tournament}`;

function show() {
  // Their own page, and then those of their other entries.
  const mine = localStorage.getItem(key)?.split(" ") ?? [];
  link.hidden = !mine.length;
  link.href = mine[0];
  if (button) button.hidden = mine[0] === location.pathname;
  for (const name of document.querySelectorAll(":is(tbody th, .fixture) a")) {
    if (mine.includes(name.pathname)) name.closest("tr, .fixture").classList.add("mine");
  }
}

const remember = () => localStorage.setItem(key, button.dataset.pages);

button?.addEventListener("click", () => {
  remember();
  show();
  link.focus();
});
// Whoever scanned the code on a card is its holder, unless this phone is already somebody's.
if (button && location.hash === "#me" && !localStorage.getItem(key)) remember();
document.addEventListener("live:updated", show);
show();
