// The server says how long is left, never when: the phone's own clock may be wrong.

import { emit, one, onScreen } from "./page.js";

const WARNING = 10;

let pulse, ends;
let warned = false;

function draw() {
  const timer = one("[role=timer]");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
  const isUrgent = left <= WARNING && !one("[data-locked]");
  timer.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  timer.classList.toggle("urgent", isUrgent);
  if (isUrgent && !warned && left > 0 && pulse.dataset.seat) {
    emit("announce", timer.dataset.warning);
    emit("call");
  }
  warned = isUrgent;
}

onScreen(() => {
  if (one("#pulse") !== pulse) ends = performance.now() + Number(one("#pulse")?.dataset.left);
  pulse = one("#pulse");
  draw();
});
setInterval(draw, 250);
