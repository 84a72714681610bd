// An unfinished order is kept in this browser at once, and on the server a moment later.
// Drafts are stamped by the server's clock, so the newest wins whatever a phone thinks the time is.

import { isFrozen, lay } from "./hand.js";
import { keep, on, one, onScreen, recall } from "./page.js";
import { Report } from "./reports.js";

const DELAY = 400;
const STEP = ["seat", "round", "showdown"];

const report = new Report("draft", ({ address, fields }) => {
  const kept = recall(`draft:${address}`);
  if (kept?.time === fields.time) keep(`draft:${address}`, { ...kept, isSaved: true });
});
let form, pulse, skew, shownTime;

const field = () => form.elements.cards;
const key = () => `draft:${field().dataset.draft}`;
const step = () => STEP.map((name) => form.elements[name].value).join();

function send({ cards, time }, delay) {
  const fields = Object.fromEntries(STEP.map((name) => [name, form.elements[name].value]));
  report.cancel(); // so that the delay starts again
  report.set(field().dataset.draft, { ...fields, cards, time }, delay);
}

on("hand", () => {
  // The phone's clock may be set back while the page is open.
  shownTime = Math.max(Date.now() + skew, shownTime + 1);
  const draft = { step: step(), cards: field().value, time: shownTime };
  keep(key(), draft);
  send(draft, DELAY);
});

/** Another tab's draft is in this browser's storage, and another device's comes with the pulse. */
function showTheNewest() {
  if (!form || isFrozen() || one(".dragged")) return;
  const stored = pulse.dataset;
  if (stored.time > shownTime) {
    shownTime = Number(stored.time);
    lay(stored.cards.split(","));
  }
  const kept = recall(key());
  if (kept?.step !== step() || kept.time <= shownTime) return;
  // Or it may have been ahead, and then the server has given that draft its true time.
  if (kept.isSaved && kept.time > Date.now() + skew) return;
  shownTime = kept.time;
  lay(kept.cards.split(","));
  send(kept, 0);
}

on("visibilitychange", showTheNewest);
addEventListener("focus", showTheNewest);

onScreen(() => {
  if (one("#pulse") !== pulse) {
    pulse = one("#pulse");
    skew = pulse.dataset.now - Date.now();
  }
  const isNew = one("#move") !== form;
  form = one("#move");
  if (isNew || one("[data-locked]")) report.cancel();
  if (!form) return;
  if (one("[data-locked]")) return keep(key(), null);
  if (isNew) shownTime = Number(field().dataset.time);
  showTheNewest();
});
