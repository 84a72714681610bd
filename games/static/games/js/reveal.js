// A tap turns over the next trick, which is already in the page. Nothing here waits for the network.

import { isUnreported, keptTrick, LAST_TRICK, moveTo, reported } from "./cursor.js";
import { delegate, emit, on, one, onScreen } from "./page.js";
import { holdFetches, refresh } from "./room.js";

const MOMENT = 2500; // for which the tenth trick lies there
const TOGETHER = 900; // for which any trick does, where one player's tap turns it for all

let turnedAt = -TOGETHER;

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
  one("#trick").dataset.number = number;
  turnedAt = performance.now();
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

delegate("submit", "#stack", (stack, event) => {
  event.preventDefault();
  // Whoever taps just after someone else meant the same trick. Nor may a phone that is cut off
  // run ahead of the table.
  const isTooSoon = performance.now() - turnedAt < TOGETHER || isUnreported();
  if (!(stack.matches("[data-together]") && isTooSoon)) turnTo(shown() + 1);
});

delegate("submit", "#onward", (_form, event) => {
  event.preventDefault();
  turnTo(LAST_TRICK, { moment: 0 });
});

on("socket:turned", ({ detail }) => {
  const isThisRound = detail.round === Number(one("#stack")?.elements.round.value);
  if (isThisRound) turnTo(detail.trick, { isNews: false });
});

onScreen(() => {
  const stack = one("#stack");
  if (!stack) return;
  turnTo(keptTrick(stack));
  turnTo(Number(one("#pulse").dataset.revealed), { isNews: false });
});
