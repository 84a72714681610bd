// How far the player has got. This browser keeps it at once. The server hears of it at once if
// nobody has got as far, since watchers follow the quickest player, and otherwise now and then.

import { keep, on, one, recall } from "./page.js";
import { Report } from "./reports.js";
import { isOpen } from "./socket.js";

const REPORT_EVERY = 20_000;

const report = new Report("cursor", () => keep(key(), null));
const address = () => one("#table").dataset.cursor;
const key = () => `cursor:${address()}`;
const viewer = () => one("#pulse").dataset.viewer;

let quickest = { round: 0, trick: 0 };

export const isAhead = (a, b) => a.round > b.round || (a.round === b.round && a.trick > b.trick);

/** Where this browser has got to, if the server may not know it yet. */
export function keptCursor() {
  const kept = recall(key());
  return kept?.viewer === viewer() ? kept : null;
}

export function moveTo(cursor, { hint = "", isUrgent = false } = {}) {
  keep(key(), { viewer: viewer(), ...cursor });
  const hints = [...(report.unsent?.fields.hints ?? []), hint].filter(Boolean);
  // Without a socket there is no telling how far the others are.
  const isDue = isUrgent || isAhead(cursor, quickest) || !isOpen();
  report.set(
    address(),
    { round: cursor.round, up_to: cursor.trick, hints },
    isDue ? 0 : REPORT_EVERY,
  );
}

export const isUnreported = () => Boolean(report.unsent);
export const reported = () => report.answered();

on("socket:turned", ({ detail }) => {
  quickest = detail;
});
