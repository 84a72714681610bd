// Pointers on the hand: mouse, finger or pen.

import { cards, isFrozen, SETTLE, swap, tap } from "./hand.js";
import { animate, delegate, on } from "./page.js";

const SHAKE = 12; // pixels that a finger may wander and still be tapping

let grip;
let handledAt = -Infinity;

function cardAt({ clientX: x, clientY: y }) {
  return cards().find((card) => {
    const { left, right, top, bottom } = card.parentElement.getBoundingClientRect();
    return x >= left - 6 && x <= right + 6 && y >= top - 6 && y <= bottom + 6;
  });
}

/** The card in the way makes room: it sets off for the slot that it would get. */
function aim(target) {
  for (const card of cards().filter((each) => each !== grip.card)) {
    card.classList.toggle("target", card === target);
    const [here, there] = [card, grip.card].map((each) =>
      each.parentElement.getBoundingClientRect(),
    );
    const share = Math.min(1, (0.6 * here.width) / Math.hypot(there.x - here.x, there.y - here.y));
    const way = `translate(${(there.x - here.x) * share}px, ${(there.y - here.y) * share}px)`;
    card.style.transform = card === target ? `${way} scale(0.9)` : "";
  }
}

delegate("pointerdown", "#move.sorting .hand li", (slot, event) => {
  if (grip?.card.isConnected || event.button !== 0 || isFrozen()) return;
  const card = slot.querySelector(".card");
  grip = { card, pointer: event.pointerId, x: event.clientX, y: event.clientY, moved: false };
  card.setPointerCapture(event.pointerId);
});

on("pointermove", (event) => {
  if (event.pointerId !== grip?.pointer) return;
  const x = event.clientX - grip.x,
    y = event.clientY - grip.y;
  grip.moved ||= Math.hypot(x, y) > SHAKE;
  if (!grip.moved) return;
  grip.card.classList.add("dragged");
  grip.card.style.transform = `translate(${x}px, ${y}px) rotate(5deg) scale(1.14)`;
  aim(cardAt(event));
});

function release(event) {
  if (event.pointerId !== grip?.pointer) return;
  const { card, moved } = grip;
  const counts = event.type === "pointerup" && card.isConnected && !isFrozen();
  const target = counts && (moved ? cardAt(event) : card);
  if (target && target !== card) swap(card, target);
  else if (moved) animate(card, { transform: [card.style.transform, "none"] }, SETTLE);
  card.style.transform = "";
  aim(null);
  grip = null;
  handledAt = event.timeStamp;
  card.classList.remove("dragged");
  // A card that never left its slot was tapped, however shakily.
  if (target === card) tap(card);
}

on("pointerup", release);
on("pointercancel", release);

// Keys and screen readers click without a pointer. So does a showdown, which has no dragging.
delegate("click", "#move .hand .card", (card, event) => {
  const wasPointer = event.detail > 0 && event.timeStamp - handledAt < 500;
  if (!wasPointer && !isFrozen()) tap(card);
});
