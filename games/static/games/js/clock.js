// The server says how long is left, never when: the phone's own clock may be wrong.

import { emit, on, one, onScreen } from "./page.js";
import { tell } from "./requests.js";

const WARNING = 10; // seconds
const EARLY_WARNING = 30; // for someone who is still looking at the last round
const LEAD = 500; // milliseconds: a move made at the last moment still has to travel

let pulse, ends, before;

function draw() {
  const timer = one("[data-countdown]");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  const isDue = pulse.dataset.seat && !one("[data-locked]") && timer.dataset.over;
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  timer.classList.toggle("urgent", Boolean(isDue) && left <= WARNING);
  if (isDue && left === 0 && before > 0) tell(timer.dataset.over);
  else if (
    pulse.dataset.seat &&
    timer.dataset.goOn &&
    left <= EARLY_WARNING &&
    before > EARLY_WARNING
  ) {
    tell(timer.dataset.goOn);
    emit("call");
  } else if (isDue && left <= WARNING && before > WARNING) {
    // Behind a sheet, the clock alone is easily missed.
    if (one("#sheet[open]")) tell(timer.dataset.warning);
    else emit("announce", timer.dataset.warning);
    emit("call");
  }
  before = left;
}

onScreen(() => {
  if (one("#pulse") !== pulse) {
    pulse = one("#pulse");
    ends = performance.now() + Number(pulse?.dataset.left) - LEAD;
  }
  draw();
});
on("deadline", ({ detail }) => {
  ends = detail - LEAD;
});
setInterval(draw, 250);
