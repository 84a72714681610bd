// A screen that stays awake during a live match. Safari grants that only straight after a tap.

import { on, one, onScreen } from "./page.js";

let lock;

function stayAwake() {
  if (!one("#pulse[data-live]") || document.hidden) {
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
