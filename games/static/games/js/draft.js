// An unfinished order is kept in this browser at once, and on the server a moment later.
// Drafts are stamped by the server's clock, so the newest wins whatever a phone thinks the time is.

import { lay } from "./hand.js";
import { on, one, onScreen } from "./page.js";
import { Report } from "./reports.js";
import { keep, recall } from "./storage.js";

const DELAY = 400;
const STEP = ["seat", "round", "showdown"];

const report = new Report("draft");
let form, skew;

const field = () => form.elements.cards;
const key = () => `draft:${field().dataset.draft}`;
const step = () => STEP.map((name) => form.elements[name].value).join();

function send({ cards, time }, delay) {
  const fields = Object.fromEntries(STEP.map((name) => [name, form.elements[name].value]));
  report.cancel(); // so that the delay starts again
  report.set(field().dataset.draft, { ...fields, cards, time }, delay);
}

on("hand", () => {
  const draft = { step: step(), cards: field().value, time: Date.now() + skew };
  keep(key(), draft);
  send(draft, DELAY);
});

onScreen(() => {
  const isNew = one("#move") !== form;
  form = one("#move");
  if (isNew || one("[data-locked]")) report.cancel();
  if (!form) return;
  if (one("[data-locked]")) return keep(key(), null);
  if (!isNew) return;
  skew = field().dataset.now - Date.now();
  const kept = recall(key());
  if (kept?.step !== step() || kept.time <= field().dataset.time) return;
  lay(kept.cards.split(","));
  send(kept, 0);
});
