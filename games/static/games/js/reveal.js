// Each tap asks for "up to trick N", so quick taps are neither lost nor doubled.

import { all, animate, delegate, emit, on, one, onScreen } from "./page.js";

let stack, trick;
let wanted = 0;

const shown = () => Number(one("#trick").dataset.number);

delegate("submit", "#stack", (form, event) => {
  event.preventDefault();
  if (wanted >= 10) return;
  form.elements.up_to.value = ++wanted;
  one("#trick").classList.add("turning");
  emit("turn");
  htmx.trigger(form, "turn");
});

// Taps that were refused have not happened.
on("htmx:responseError", ({ detail }) => {
  if (detail.elt !== stack || detail.xhr.status > 500) return;
  wanted = shown();
  trick.classList.remove("turning");
});

/** The winner takes the score cards: a copy of each flies to the winning card. */
function payOut() {
  const goal = one(".won", trick)?.getBoundingClientRect();
  for (const coin of all(".taken", trick)) {
    const { x, y, width } = coin.getBoundingClientRect();
    const copy = coin.cloneNode(true);
    const way = `translate(${goal.x + goal.width / 2 - x - width / 2}px, ${goal.y + goal.height / 2 - y - width / 2}px)`;
    const frames = { transform: ["none", `${way} scale(0.35)`], opacity: [1, 1, 1, 0] };
    const flight = animate(copy, frames, { delay: 350, duration: 550, easing: "ease-in-out" });
    if (!flight) return;
    copy.classList.add("flying");
    copy.style.cssText = `left: ${x}px; top: ${y}px; --coin: ${width}px`;
    coin.parentElement.append(copy);
    flight.onfinish = () => copy.remove();
  }
}

onScreen(() => {
  if (one("#trick") === trick) return;
  trick = one("#trick");
  if (!trick) return;
  payOut();
  wanted = one("#stack") === stack ? Math.max(wanted, shown()) : shown();
  stack = one("#stack");
  if (!stack || shown() < 10) return;
  if (stack.contains(document.activeElement)) one("#onward [data-focus]")?.focus();
  one("button", stack).disabled = true;
});
