// Short sounds, made on the spot, and a buzz when the table needs its player.

import { all, cookie, delegate, on, one, onScreen, remember } from "./page.js";

// The wave, each note's length in seconds, and the notes in hertz.
const SOUNDS = {
  lock: ["triangle", 0.07, [392, 587]],
  turn: ["triangle", 0.04, [330]],
  cancel: ["square", 0.06, [196, 131]],
  take: ["sine", 0.08, [784, 1047]],
  win: ["sine", 0.11, [523, 659, 784, 1047]],
  call: ["sine", 0.12, [660, 880]],
};

const isOn = () => cookie("sound") === "on";
let audio;

/** Safari starts audio only straight after a tap, and stops it again in the background. */
function wake() {
  if (!isOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function play(name, delay = 0) {
  if (!isOn()) return;
  wake();
  if (audio.state !== "running" && !isTapping) return; // or they would all sound at the next tap
  const [type, length, notes] = SOUNDS[name];
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + delay + index * length;
    const end = start + 2.5 * length;
    const tone = new OscillatorNode(audio, { type, frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(type === "square" ? 0.025 : 0.09, start);
    volume.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}

function call() {
  play("call");
  if (isOn()) navigator.vibrate?.(120);
}

function switchTo(isWanted) {
  remember("sound", isWanted ? "on" : "off");
  for (const speaker of all("#speaker")) speaker.setAttribute("aria-pressed", isWanted);
  play("take");
}

let isTapping = false;
const noteTap = () => {
  isTapping = true;
  setTimeout(() => (isTapping = false));
  wake();
};
document.addEventListener("click", noteTap, { capture: true });
delegate("click", "#speaker", () => switchTo(!isOn()));
delegate("change", "#sounds", ({ checked }) => switchTo(checked));
delegate("submit", "#move", (_form, { submitter }) => submitter && play("lock"));
on("sound", ({ detail: [name, delay] }) => play(name, delay));
on("call", call);

const delayOf = (selector) => Number.parseFloat(getComputedStyle(one(selector)).animationDelay);

let wasIdle = false;
let fanfare;
onScreen(() => {
  const isLocked = one("[data-locked]");
  const isNeeded = one("#stack, [data-calls]") || (one("#move") && !isLocked);
  const isIdle = (isLocked || one("#lobby-controls, #revenge")) && !isNeeded;
  if (wasIdle && !isIdle && one("#pulse")?.dataset.seat) call();
  wasIdle = isIdle;
  if (one("[data-fanfare]") && one("[data-fanfare]") !== fanfare)
    play("win", delayOf("[data-fanfare] > *"));
  fanfare = one("[data-fanfare]");
});
