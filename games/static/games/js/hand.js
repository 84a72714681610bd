// The hand. Tapping, dragging and the keyboard are three ways to one swap(a, b).
// The buttons stay in their slots and trade values, so focus never moves by itself.

import { all, animate, delegate, emit, one, onScreen } from "./page.js";

export const SETTLE = { duration: 220, easing: "cubic-bezier(0.3, 1.25, 0.5, 1)" };

export const cards = () => all("#move .hand button");
export const isFrozen = () => Boolean(one("#move.sending, [data-locked]"));
const isShowdown = () => Boolean(one("#move.showdown"));
const selected = () => one("#move .hand [aria-pressed=true]");
const order = () => cards().map((card) => card.value);

function select(chosen) {
  for (const card of cards()) card.setAttribute("aria-pressed", card === chosen);
}

/** Shows an order, or a showdown's pick, and makes it what OK will send. */
export function lay(values) {
  one("#move").elements.cards.value = values.join();
  if (isShowdown()) return select(cards().find((card) => card.value === values[0]));
  const before = new Map(cards().map((card) => [card.value, card.getBoundingClientRect()]));
  const { label } = one("#move .hand").dataset;
  select(null);
  // Without their transition, so that each is measured in its slot.
  for (const card of cards()) card.style.cssText = "transition: none";
  cards().forEach((card, slot) => {
    if (card.value === values[slot]) return;
    card.value = one(".numeral", card).dataset.n = values[slot];
    one(".visually-hidden", card).textContent = card.value;
    card.setAttribute(
      "aria-label",
      label.replace("[slot]", slot + 1).replace("[card]", card.value),
    );
    const [from, to] = [before.get(card.value), card.getBoundingClientRect()];
    const across = from.x + from.width / 2 - to.x - to.width / 2;
    const down = from.y + from.height / 2 - to.y - to.height / 2;
    const start = `translate(${across}px, ${down}px) scale(${from.width / to.width})`;
    animate(card, { transform: [start, "none"] }, SETTLE);
  });
  for (const card of cards()) card.style.cssText = "";
  emit("laid");
}

function change(values) {
  lay(values);
  emit("hand");
}

export function swap(a, b) {
  change(
    order().map((value) => (value === a.value ? b.value : value === b.value ? a.value : value)),
  );
  const labels = [a, b].map((card) => card.getAttribute("aria-label"));
  emit("announce", `${one("#move .hand").dataset.swapped} ${labels.join(". ")}.`);
}

export function tap(card) {
  const first = selected();
  if (isShowdown()) change([card.value]);
  else if (first && first !== card) swap(first, card);
  else select(first ? null : card);
}

function reorder(values) {
  if (isFrozen()) return;
  change(values);
  emit("announce", `${one("#move .hand").dataset.reordered} ${values.join(", ")}.`);
}

delegate("click", "[data-order]", (button) => reorder(button.dataset.order.split(",")));

delegate("click", "[data-shuffle]", () => {
  const rest = order();
  reorder(order().map(() => rest.splice(Math.random() * rest.length, 1)[0]));
});

delegate("keyup", "#move .hand .card", () => one("#move").classList.add("by-keys"));

delegate("keydown", "#move .hand .card", (card, event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || isFrozen()) return;
  const hand = cards(),
    slot = hand.indexOf(card);
  const row = Number(getComputedStyle(card).getPropertyValue("--across"));
  const goal = {
    ArrowLeft: slot - 1,
    ArrowRight: slot + 1,
    ArrowUp: slot - row,
    ArrowDown: slot + row,
    Home: 0,
    End: 9,
  }[event.key];
  const typed = hand.find((other) => other.value === (event.key === "0" ? "10" : event.key));
  if (goal !== undefined) hand[goal]?.focus();
  else if (typed && isShowdown()) tap(typed);
  else if (typed && typed !== card) swap(card, typed);
  else if (event.key === "Escape" && !isShowdown()) select(null);
  else return;
  event.preventDefault();
});

onScreen(() => {
  if (!one("[data-locked]")) return;
  one("#how-to-sort")?.remove();
  if (!isShowdown()) select(null);
  for (const card of cards()) card.disabled = true;
});
