// Moving through a resolved round: by a tap, or after the quickest player. It is all in the page
// already, so nothing here waits for the network.

import { isAhead, isUnreported, keptCursor, moveTo, reported } from "./cursor.js";
import { delegate, emit, on, one, onScreen } from "./page.js";
import { holdFetches, isInACrowd, refresh } from "./room.js";
import { layOut, showScene } from "./scenes.js";
import { ownSeat } from "./seat.js";

const TRICKS = 10;
const MOMENT = 2500; // for which the last trick lies there
const TOGETHER = 900; // for which any trick does, where one player's tap turns it for all
const RESULTS = 6000; // for which a watcher sees them, however quickly the players go on

const pulse = () => one("#pulse").dataset;
const step = () => pulse().stage.split("-")[0];
const lastTrick = () => Number(pulse().stage.split("-")[2]);
const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));

let turnedAt = -TOGETHER;
let lingering; // the screen that is having its moment
let goal; // how far the one whom this page follows has got

function here() {
  const trick = step() === "reveal" ? one("#trick").dataset.number : lastTrick();
  return { round: Number(pulse().round), trick: Number(trick) };
}

function turnTo(wanted, { isNews = true, moment = MOMENT } = {}) {
  const trick = Math.min(wanted, lastTrick());
  if (trick <= here().trick) return;
  const hint = layOut(one(`#round [data-trick="${trick}"]`), { withHint: isNews && moment });
  one("#trick").dataset.number = trick;
  turnedAt = performance.now();
  const isLast = trick === lastTrick();
  const isUrgent = isLast || Boolean(one("#stack[data-together]"));
  if (isNews) moveTo({ round: here().round, trick }, { hint, isUrgent });
  if (isLast) endTricks(moment);
  emit("screen");
}

/** False if the screen has been replaced meanwhile. */
async function linger(time) {
  const screen = one("#table > .screen");
  lingering = screen;
  await (time && wait(time));
  if (lingering === screen) lingering = null;
  return screen.isConnected;
}

async function endTricks(moment) {
  const stack = one("#stack button");
  if (stack && stack === document.activeElement) one("#onward [data-focus]").focus();
  if (stack) stack.disabled = true;
  // A fetch would cut the moment short, or bring the stack back before the server knows better.
  const isOver = linger(moment);
  holdFetches(Promise.all([isOver, reported()]));
  if (!(await isOver)) return;
  const { round } = here();
  const steps = ["showdown", "results", ...(isInACrowd() ? ["standings"] : [])];
  if (!steps.some((next) => showScene(next, round))) return refresh();
  if (!ownSeat() && step() === "results") linger(RESULTS).then(follow);
  emit("screen");
}

function nextRound({ isNews = true } = {}) {
  const round = here().round + 1;
  if (isNews) {
    moveTo({ round, trick: 0 }, { isUrgent: true });
    holdFetches(reported());
  }
  if (showScene("sort", round)) emit("screen");
  else refresh();
}

function follow() {
  if (!goal || lingering?.isConnected || !one("#round") || !isAhead(goal, here())) return;
  const { round, trick, isNews } = goal;
  const isNextRound = round === here().round + 1 && !trick;
  if (step() === "reveal" && round === here().round && trick <= lastTrick()) {
    turnTo(trick, { isNews });
  } else if (step() === "reveal" && isNextRound) {
    turnTo(lastTrick(), { isNews, moment: ownSeat() ? 0 : MOMENT });
  } else {
    goal = null;
    if (step() === "results" && isNextRound) nextRound({ isNews });
    else if (!isNews) refresh();
  }
}

function aimAt(cursor, isNews = false) {
  if (cursor && (!goal || isAhead(cursor, goal))) goal = { ...cursor, isNews };
}

delegate("submit", "#stack", (stack, event) => {
  event.preventDefault();
  // Whoever taps just after someone else meant the same trick. Nor may a phone that is cut off
  // run ahead of the table.
  const isTooSoon = performance.now() - turnedAt < TOGETHER || isUnreported();
  if (!(stack.matches("[data-together]") && isTooSoon)) turnTo(here().trick + 1);
});

delegate("submit", "#onward", (_form, event) => {
  event.preventDefault();
  const isShowdown = lastTrick() === here().trick + 1 && lastTrick() > TRICKS;
  turnTo(lastTrick(), { moment: isShowdown ? MOMENT : 0 });
});

delegate("submit", "#next", (_form, event) => {
  event.preventDefault();
  nextRound();
});

for (const type of ["turned", "you-turned"]) {
  on(`socket:${type}`, ({ detail }) => {
    if (Boolean(ownSeat()) !== (type === "you-turned")) return;
    aimAt(detail);
    follow();
  });
}

on("new-table", () => (goal = null));

onScreen(() => {
  if (!one("#round")) return;
  aimAt({ round: Number(pulse().round), trick: Number(pulse().revealed) });
  aimAt(ownSeat() && keptCursor(), true);
  follow();
});
