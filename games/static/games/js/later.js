// The first hand comes without the styles and scripts of what follows it, so that it comes quickly.
// They are loaded at the first touch, or if the table moves on or gets company without one.

import { backoff } from "./backoff.js";
import { on, one } from "./page.js";

let isAsked = false;

// A browser never asks twice for a module that has failed, so no tag goes in until all are cached.
async function load() {
  if (isAsked) return;
  isAsked = true;
  const tags = [...document.importNode(one("#later").content, true).children];
  await Promise.all(tags.map((tag) => fetchInTheEnd(tag.src ?? tag.href)));
  document.head.append(...tags);
}

async function fetchInTheEnd(address) {
  for (let failures = 1; ; failures++) {
    try {
      const response = await fetch(address);
      if (response.status < 500) return await response.blob();
    } catch {}
    await new Promise((again) => setTimeout(again, backoff(failures)));
  }
}

on("pointerdown", load);
on("keydown", load);
on("screen", () => {
  if (one("#talk") || !one("#move.sorting #controls:not([data-locked])")) load();
});
