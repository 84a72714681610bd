// The first hand comes without the styles and scripts of what follows it, so that it comes quickly.
// They are loaded at the first touch, or if the table moves on or gets company without one.

import { on, one } from "./page.js";

function load() {
  document.head.append(document.importNode(one("#later").content, true));
  one("#later").content.replaceChildren();
}

on("pointerdown", load);
on("keydown", load);
on("screen", () => {
  if (one("#talk") || !one("#move.sorting #controls:not([data-locked])")) load();
});
