// A screen that stays awake during a live match, or as a TV.
// Safari grants that only straight after a tap.

import { on, one, onScreen } from "./page.js";

let lock;

function stayAwake() {
  if (!one("#pulse[data-live], [data-tv]") || document.hidden) {
    lock?.then((held) => held?.release());
    lock = null;
    return;
  }
  lock ??= navigator.wakeLock?.request("screen").catch(() => {
    lock = null;
  });
}

on("click", stayAwake);
on("visibilitychange", stayAwake);
onScreen(stayAwake);
