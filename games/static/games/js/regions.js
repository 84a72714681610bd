// Puts the regions that the server pushes into a page.

import { localise } from "./dates.js";
import { all, cookie, on, one } from "./page.js";

const waiting = new Map(); // markup, by region
let isPressed = false;

function apply() {
  // A swap would swallow a tap, and the answer to a fetch may be older than the push.
  if (isPressed || one("[data-pushed].htmx-request")) return;
  for (const [name, markup] of waiting) {
    const region = one(`[data-region=${name}]`);
    htmx.swap(region, markup, { swapStyle: "innerHTML", settleDelay: 0 });
    localise(region);
  }
  waiting.clear();
  // Everyone is sent the same forms.
  for (const field of all("[data-pushed] [name=csrfmiddlewaretoken]"))
    field.value = cookie("csrftoken");
}

on("socket:regions", ({ detail }) => {
  for (const [name, markup] of Object.entries(detail.regions)) {
    waiting.delete(name); // one region lies inside another, so their order matters
    waiting.set(name, markup);
  }
  apply();
});
on("htmx:afterRequest", () => setTimeout(apply));
on("pointerdown", ({ target }) => {
  isPressed = Boolean(target.closest("a, button, label"));
});
for (const type of ["pointerup", "pointercancel", "visibilitychange"]) {
  on(type, () =>
    setTimeout(() => {
      isPressed = false;
      apply();
    }),
  );
}
