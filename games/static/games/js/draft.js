// An unfinished order is kept in this browser at once, and on the server a moment later.
// Drafts are stamped by the server's clock, so the newest wins whatever a phone thinks the time is.

import { lay } from "./hand.js";
import { cookie, on, one, onScreen } from "./page.js";
import { relay } from "./relay.js";

const DELAY = 400;

let form, skew, timer;
let draft = null; // until the server has it

const field = () => form.elements.cards;
const key = () => `draft:${field().dataset.draft}`;
const step = () => ["seat", "round", "showdown"].map((name) => form.elements[name].value).join();

function store(value) {
  try {
    if (value === undefined) return JSON.parse(localStorage.getItem(key()));
    if (value) localStorage.setItem(key(), JSON.stringify(value));
    else localStorage.removeItem(key());
  } catch {
    // Storage may be full or forbidden. The server still gets the draft.
  }
}

async function send() {
  clearTimeout(timer);
  if (!draft || !form?.isConnected) return;
  const sent = draft;
  const body = new URLSearchParams(new FormData(form));
  body.set("time", sent.time);
  body.set("csrfmiddlewaretoken", cookie("csrftoken"));
  const request = { method: "POST", body, keepalive: true, redirect: "manual", headers: { "HX-Request": "true" } };
  const address = field().dataset.draft;
  // Only HTTP outlives a page that is being closed.
  const relayed = !document.hidden && (await relay(address, body));
  const response = relayed || (await fetch(address, request).catch(() => null));
  if (draft !== sent) return;
  if (response?.status === 204) draft = null;
  else if (!response || response.status >= 500) timer = setTimeout(send, 3000);
}

on("hand", () => {
  draft = { step: step(), cards: field().value, time: Date.now() + skew };
  store(draft);
  clearTimeout(timer);
  timer = setTimeout(send, DELAY);
});

on("visibilitychange", send);
on("reconnected", send);

onScreen(() => {
  const isNew = one("#move") !== form;
  form = one("#move");
  if (!form) return;
  if (one("[data-locked]")) return store((draft = null));
  if (!isNew) return;
  skew = field().dataset.now - Date.now();
  const kept = store();
  draft = kept?.step === step() && kept.time > field().dataset.time ? kept : null;
  if (!draft) return;
  lay(draft.cards.split(","));
  send();
});
