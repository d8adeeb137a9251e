// What has become of the reports: the count in the header, the last one in the footer, and the whole list.

import { total } from "../score-rules.js";
import { FORMAT } from "./outbox.js";
import { byId, dashed, element, fill, say } from "../page.js";

const TONES = { waiting: "warning", sent: "success", disputed: "error", refused: "error" };
const SENT_LISTED = 30;

const scoreOf = ({ report }) => dashed(total(report.score.rounds, "points"));
const needsAttention = (entry) => entry.format !== FORMAT || entry.state === "refused" || entry.state === "disputed";

export function drawStatus(outbox, link) {
  const [unsent, toCheck] = [outbox.unsent.length, outbox.entries.filter(needsAttention).length];
  const parts = [
    link.state === "offline" && say("offline"),
    unsent ? say("unsent", { count: unsent }) : say("allSent"),
    toCheck && say("toCheck", { count: toCheck }),
  ];
  fill(byId("unsent"), parts.filter(Boolean).join(" · "));
  byId("outbox-button").dataset.tone = toCheck ? "error" : unsent || link.state !== "online" ? "warning" : "success";
  byId("signed-out").hidden = link.state !== "signed-out";
  byId("no-storage").hidden = !outbox.failing;

  const last = outbox.entries.filter((entry) => entry.format === FORMAT && entry.report.score.finished).at(-1);
  fill(byId("last"), last && `${last.label.table}: ${scoreOf(last)} ${say(`state-${last.state}`)}`);
  byId("last").dataset.tone = TONES[last?.state] ?? "";
  if (byId("outbox").open) drawEntries(outbox, link);
}

function drawEntries(outbox, link) {
  const newestFirst = [...outbox.entries].reverse();
  const sent = newestFirst.filter((entry) => entry.state === "sent" && !needsAttention(entry));
  const waiting = newestFirst.filter((entry) => entry.state === "waiting" && !needsAttention(entry));
  const listed = [...newestFirst.filter(needsAttention), ...waiting, ...sent.slice(0, SENT_LISTED)];
  const items = listed.map((entry) =>
    entry.format === FORMAT ? item(entry, outbox, link) : element("li", {}, say("newer")),
  );
  fill(byId("entries"), ...(items.length ? items : [element("li", {}, say("noEntries"))]));
}

function item(entry, outbox, link) {
  const { key, label, report, state } = entry;
  const rounds = report.score.rounds.map(({ points, twenties }) => `${dashed(points)} (${dashed(twenties)})`);
  const outcome = state === "refused" ? `${entry.message} ${advice(entry.code)}` : say(`state-${state}`);
  const button = (name, className, onclick) => element("button", { id: `${name}-${key}`, className, onclick }, say(name));
  const actions = {
    disputed: [button("understood", "quiet", () => outbox.update(key, { state: "sent" }))],
    refused: [
      button("retry", "quiet", () => {
        outbox.update(key, { state: "waiting" });
        link.sync();
      }),
      button("discard", "danger", () => window.confirm(say("confirmDiscard")) && outbox.remove(key)),
    ],
  }[state];
  const status = element("p", {}, state === "refused" ? outcome : `${scoreOf(entry)} ${outcome}`);
  status.dataset.tone = TONES[state];
  return element(
    "li",
    {},
    element("p", { className: "eyebrow" }, `${label.table} · ${label.game}`),
    element("p", {}, `${label.sides[0]} `, element("strong", {}, scoreOf(entry)), ` ${label.sides[1]}`),
    element("p", { className: "muted small" }, rounds.join(", ")),
    status,
    actions && element("div", { className: "actions" }, ...actions),
  );
}

function advice(code) {
  return say(code === "retired" || code === "closed" ? `advice-${code}` : "advice-other");
}
