// Earlier rounds and the menu open over the table, which stays exactly as it was left.

import { all, delegate, on, one, onScreen } from "./page.js";

const sheet = one("#sheet");
const toasts = one(".toasts");
let clock;

// An open sheet is a step in the history, so that Back closes it instead of leaving the match.
// Closing leaves the step there: going back by script would cancel a link tapped just then.
const STEP = "sheet";

/** Nothing outside an open dialog is seen or heard, so the clock and the notices move in. */
function lend() {
  const newest = one("#table #clock") ?? one("#clock") ?? clock;
  if (clock !== newest) clock?.remove();
  clock = newest;
  const place = one(".clock-place", sheet.open ? sheet : one("#table"));
  if (clock.parentElement !== place) place.append(clock);
  const home = sheet.open ? sheet : document.body;
  if (toasts.parentElement !== home) home.append(toasts);
}

function open() {
  if (sheet.open || !sheet.firstElementChild) return;
  sheet.showModal();
  if (history.state !== STEP) history.pushState(STEP, "");
}

open(); // it may have arrived before this script
on("htmx:afterSwap", ({ target }) => {
  if (target === sheet) open();
  lend();
});
onScreen(lend);

sheet.addEventListener("close", () => {
  if (sheet.open) return;
  lend();
  sheet.replaceChildren(); // or the page would hold two tables with one caption
});

addEventListener("popstate", ({ state }) => {
  if (state === STEP) return;
  if (sheet.open) sheet.close();
  else history.back();
});

// A sheet closes once it has been used, unless it stays. Then it may name an address to reload.
on("htmx:afterRequest", ({ detail: { requestConfig, successful } }) => {
  if (requestConfig.verb !== "post" || !sheet.contains(requestConfig.elt)) return;
  const address = requestConfig.elt.closest("[data-stays]")?.dataset.stays;
  if (address === undefined) sheet.close();
  else if (address && successful) htmx.ajax("GET", address, { source: sheet, target: sheet });
});

// A reload that arrives after "Done" must not open it again.
on("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt === sheet && !sheet.open) detail.shouldSwap = false;
});

// What is unfolded stays so when its region is replaced.
on("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  for (const fold of all("details[id]", fragment)) fold.open = one(`#${fold.id}`)?.open;
});

delegate("click", "#sheet [data-close]", (_link, event) => {
  event.preventDefault();
  sheet.close();
});
