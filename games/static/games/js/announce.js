// For screen readers and keyboards: say each change once, and never leave focus nowhere.

import { all, on, one, onScreen } from "./page.js";

const announcer = one("#announcer");
let said;
let hadFocus = false;

function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  announcer.append(line);
  setTimeout(() => line.remove(), 10_000);
}

function spoken(element) {
  const copy = element.cloneNode(true);
  for (const aside of all("[data-quiet], [aria-hidden]", copy)) aside.remove();
  return copy.textContent.replace(/\s+/g, " ").trim();
}

on("announce", ({ detail }) => announce(detail));
on("focusin", () => (hadFocus = true));

let stage;
onScreen(() => {
  const now = new Map(
    all("[data-announce]").map((element) => [element.dataset.announce, spoken(element)]),
  );
  const newStage = one("#pulse")?.dataset.stage;
  const isLost = document.activeElement === document.body || document.activeElement?.disabled;
  const target = one("#sheet[open] h2") ?? one("[data-focus]:not(:disabled)") ?? one("#heading");
  const refocuses = said && isLost && target && (hadFocus || newStage !== stage);
  if (refocuses) target.focus({ preventScroll: true });
  // A screen reader reads what gets the focus, so that needs no announcing.
  const isRead = refocuses && target.matches("#heading, #waiting");
  if (said && newStage !== stage && !isRead) announce(spoken(one("#waiting") ?? one("#heading")));
  for (const [topic, text] of now) if (said && said.get(topic) !== text) announce(text);
  [said, stage] = [now, newStage];
});
