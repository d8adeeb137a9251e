// Leads an organiser who came to the players' pages back to the page that they left.
// Only this tab remembers it, so the pages themselves stay the same for everyone.

const KEY = "twenties.way-back";
const link = document.getElementById("way-back");

if (document.referrer.startsWith(`${location.origin}/manage/`)) sessionStorage.setItem(KEY, document.referrer);
if (sessionStorage.getItem(KEY)) Object.assign(link, { href: sessionStorage.getItem(KEY), hidden: false });
