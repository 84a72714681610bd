// Table talk. The server sends the lines that this screen has reached, and says where more begin.

import { place, speak } from "./bubbles.js";
import { all, keep, on, one, onScreen, recall } from "./page.js";

const store = one("#talk-store");
const list = () => one("#talk-lines ol");
const ids = () => all("#talk-lines [data-line]").map((line) => line.dataset.line);
const readKey = () => `read:${store.dataset.lines}`;

let known; // how many lines had been said at the last fetch
let heard; // the lines that have had their bubble
let isFetching = false;
let isWanted = false;

export const isMuted = (user) => list()?.dataset.muted.split(" ").includes(String(user));

async function fetchLines() {
  isWanted = isFetching;
  if (isFetching) return;
  isFetching = true;
  known = one("#pulse").dataset.said;
  const response = await fetch(`${store.dataset.lines}?at=${place()}`).catch(() => null);
  if (response?.ok) one("#talk-lines").innerHTML = await response.text();
  else known = undefined;
  isFetching = false;
  bubble();
  show();
  if (isWanted) fetchLines();
}

function bubble() {
  const lines = all("#talk-lines [data-line]");
  for (const line of lines.filter(({ dataset }) => heard && !heard.has(dataset.line)).slice(-3)) {
    const isInView = one("#sheet[open] [data-shows-lines]");
    if (!isInView)
      speak(line.dataset.author, one("b", line).textContent, one(".text", line).textContent);
  }
  if (list()) heard = new Set(ids());
}

function show() {
  if (!list()) return;
  for (const box of all(".recent-talk")) box.hidden = !one("#talk");
  for (const box of all("[data-shows-lines]")) {
    const shown = all("[data-line]", box).map((line) => line.dataset.line);
    const isCurrent = box.firstElementChild && String(shown) === String(ids());
    if (!isCurrent) box.replaceChildren(list().cloneNode(true));
    if (!(isCurrent && box.dataset.isScrolled)) box.scrollTop = box.scrollHeight;
    box.dataset.isScrolled = true;
  }
  const isBeside = all("#table [data-shows-lines]").some((box) => box.offsetWidth);
  if (isBeside || one("#sheet [data-shows-lines]")) keep(readKey(), ids());
  const read = recall(readKey()) ?? [];
  const others = all(`#talk-lines [data-line]:not([data-author="${store.dataset.user}"])`);
  const unread = others.filter(({ dataset }) => !read.includes(dataset.line)).length;
  one("#talk .badge")?.remove();
  if (!unread) return;
  const badge = Object.assign(document.createElement("b"), { className: "badge" });
  badge.textContent = unread;
  one("#talk")?.append(badge);
}

if (store) {
  on("socket:said", () => one("#talk") && fetchLines());
  on("htmx:configRequest", ({ detail }) => {
    if (detail.elt.matches("#say")) detail.parameters.at = place();
  });
  on("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.elt.matches("#say, [data-mutes]")) fetchLines();
  });
  onScreen(() => {
    const next = list()?.dataset.next;
    const hasMore = one("#pulse").dataset.said !== known || (next && place() >= Number(next));
    if (one("#talk") && hasMore) fetchLines();
    show();
  });
}
