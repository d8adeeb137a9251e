// Leads an organiser who came to the players' pages back to the page that they left or, from an entrant's
// page, to where that entrant's name and scores can be put right.
// Only this tab remembers it, so the pages themselves stay the same for everyone.

const KEY = "twenties.way-back";
const link = document.getElementById("way-back");

if (document.referrer.startsWith(`${location.origin}/manage/`)) sessionStorage.setItem(KEY, document.referrer);
const left = sessionStorage.getItem(KEY);
if (left) Object.assign(link, { href: link.dataset.counterpart || left, hidden: false });
