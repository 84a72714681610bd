// A tap turns over the next trick, which is already in the page. Nothing here waits for the network.

import { keptTrick, LAST_TRICK, moveTo, reported } from "./cursor.js";
import { all, animate, delegate, emit, on, one, onScreen } from "./page.js";
import { holdFetches, refresh } from "./room.js";

const MOMENT = 2500; // for which the tenth trick lies there

let trick;

const shown = () => Number(one("#trick").dataset.number);

/** Each element of the template replaces the one that has its id. */
function layOut(template) {
  for (const part of [...template.content.children]) {
    document.getElementById(part.id).replaceWith(part);
    htmx.process(part);
  }
}

function turnTo(number, { isNews = true, moment = MOMENT } = {}) {
  const stack = one("#stack");
  if (!stack || number <= shown() || number > LAST_TRICK) return;
  const template = one(`template[data-trick="${number}"]`);
  layOut(template);
  if (isNews) moveTo(stack, number, moment && template.dataset.hint);
  if (number === LAST_TRICK) useUp(stack, moment);
  emit("screen");
}

async function useUp(stack, moment) {
  if (stack.contains(document.activeElement)) one("#onward [data-focus]").focus();
  one("button", stack).disabled = true;
  // A fetch would cut the moment short, or bring the stack back before the server knows better.
  const isOver = moment && new Promise((resolve) => setTimeout(resolve, moment));
  holdFetches(Promise.all([isOver, reported()]));
  await isOver;
  if (!stack.isConnected) return;
  const results = one("template[data-afterwards]");
  if (!results) return refresh(); // a showdown, or the end of the match
  layOut(results);
  one("#pulse").dataset.stage = results.dataset.afterwards;
  emit("screen");
}

delegate("submit", "#stack", (_form, event) => {
  event.preventDefault();
  emit("turn");
  turnTo(shown() + 1);
});

delegate("submit", "#onward", (_form, event) => {
  event.preventDefault();
  turnTo(LAST_TRICK, { moment: 0 });
});

on("socket:turned", ({ detail }) => {
  const isThisRound = detail.round === Number(one("#stack")?.elements.round.value);
  if (isThisRound) turnTo(detail.trick, { isNews: false });
});

/** The winner takes the score cards: a copy of each flies to the winning card. */
function payOut() {
  const goal = one(".won", trick)?.getBoundingClientRect();
  for (const coin of all(".taken", trick)) {
    const { x, y, width } = coin.getBoundingClientRect();
    const copy = coin.cloneNode(true);
    const across = goal.x + goal.width / 2 - x - width / 2;
    const down = goal.y + goal.height / 2 - y - width / 2;
    const there = `translate(${across}px, ${down}px) scale(0.35)`;
    const frames = { transform: ["none", there], opacity: [1, 1, 1, 0] };
    const flight = animate(copy, frames, { delay: 350, duration: 550, easing: "ease-in-out" });
    if (!flight) return;
    copy.classList.add("flying");
    copy.style.cssText = `left: ${x}px; top: ${y}px; --coin: ${width}px`;
    coin.parentElement.append(copy);
    flight.onfinish = () => copy.remove();
  }
}

onScreen(() => {
  const stack = one("#stack");
  if (stack) {
    turnTo(keptTrick(stack));
    turnTo(Number(one("#pulse").dataset.revealed), { isNews: false });
  }
  if (one("#trick") === trick) return;
  trick = one("#trick");
  if (trick) payOut();
});
