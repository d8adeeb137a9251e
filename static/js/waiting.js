// Loads this page again once there is something at its address.
// It asks first, since a reload while the network is away would leave the browser's own error page for good.

const EVERY = 5000;

async function look() {
  const answer = document.hidden ? null : await fetch(location.href, { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
  else setTimeout(look, EVERY);
}

setTimeout(look, EVERY);
