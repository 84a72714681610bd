// Preferences, quiet sounds, and a screen that stays awake during a live match.

import { cookie, delegate, on, one, onScreen, remember } from "./page.js";

let audio, lock;

function play(...pitches) {
  if (cookie("sound") !== "on") return;
  audio ??= new AudioContext();
  audio.resume();
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency }), volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.06, start).exponentialRampToValueAtTime(0.001, start + 0.2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.2);
  });
}

function call() {
  play(660, 880);
  if (cookie("sound") === "on") navigator.vibrate?.(120);
}

delegate("change", "[data-preference]", ({ checked, dataset: { preference } }) => {
  remember(preference, checked ? "on" : "off");
  document.body.classList.toggle("scouting-off", cookie("scouting") === "off");
  if (preference === "sound") call();
});

on("call", call);
on("turn", () => play(330));

function stayAwake() {
  if (one("#pulse[data-live]") && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

on("visibilitychange", stayAwake);

let wasIdle = false;
onScreen(() => {
  stayAwake();
  const isNeeded = one("#stack, [data-calls], #move:not(:has([data-locked]))");
  const isIdle = one("[data-locked], #lobby-controls, #revenge") && !isNeeded;
  if (wasIdle && !isIdle && one("#pulse").dataset.seat) call();
  wasIdle = isIdle;
});
