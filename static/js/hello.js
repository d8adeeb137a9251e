// The test page keeps asking Twenties for an answer, and tells it the phone's time.

import { byId } from "./page.js";

const EVERY = 2000;
const PATIENCE = 4000;

async function ask() {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), PATIENCE);
  const address = `?clock=${Math.round(Date.now() / 1000)}`;
  const answer = await fetch(address, { cache: "no-store", signal: giveUp.signal }).catch(() => null);
  byId("in-touch").hidden = !answer?.ok;
  byId("out-of-touch").hidden = Boolean(answer?.ok);
  setTimeout(ask, EVERY);
}

ask();
