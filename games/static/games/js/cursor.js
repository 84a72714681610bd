// How far the player has turned the round over. This browser keeps it at once. The server hears of
// it when another screen needs it, every few seconds, at the tenth trick, and when the page hides.

import { keep, on, recall } from "./page.js";
import { Report } from "./reports.js";
import { isOpen } from "./socket.js";

export const LAST_TRICK = 10;
const REPORT_EVERY = 7000;
const WATCHED_FOR = 45_000; // a watcher's pings renew it

const report = new Report("cursor", ({ address }) => keep(`cursor:${address}`, null));
let watchedUntil = 0;

const roundOf = (stack) => Number(stack.elements.round.value);

/** What this browser has turned over, if the server may not know it yet. */
export function keptTrick(stack) {
  const kept = recall(`cursor:${stack.dataset.cursor}`);
  return kept?.seat === stack.dataset.seat && kept.round === roundOf(stack) ? kept.trick : 0;
}

export function moveTo(stack, trick, hint) {
  const { cursor: address, seat } = stack.dataset;
  const round = roundOf(stack);
  keep(`cursor:${address}`, { seat, round, trick });
  const hints = [...(report.unsent?.fields.hints ?? []), hint].filter(Boolean);
  // Without a socket there is no telling who is watching.
  const isWatched = stack.matches("[data-together]") || Date.now() < watchedUntil || !isOpen();
  const isUrgent = trick === LAST_TRICK || isWatched;
  report.set(address, { round, up_to: trick, hints }, isUrgent ? 0 : REPORT_EVERY);
}

export const isUnreported = () => Boolean(report.unsent);
export const reported = () => report.answered();

on("socket:watched", () => {
  watchedUntil = Date.now() + WATCHED_FOR;
  report.flush();
});
