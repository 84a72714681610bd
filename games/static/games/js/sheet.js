// Earlier rounds and the menu open over the table, which stays exactly as it was left.

import { delegate, on, one } from "./page.js";

const sheet = one("#sheet");
const toasts = one(".toasts");

// An open sheet is a step in the history, so that Back closes it instead of leaving the match.
// Closing leaves the step there: going back by script would cancel a link tapped just then.
const STEP = "sheet";

on("htmx:afterSwap", ({ target }) => {
  if (target !== sheet) return;
  sheet.append(toasts); // nothing outside an open dialog is seen or heard
  if (sheet.open) return;
  sheet.showModal();
  if (history.state !== STEP) history.pushState(STEP, "");
});

sheet?.addEventListener("close", () => {
  if (sheet.open) return;
  document.body.append(toasts);
  sheet.replaceChildren(); // or the page would hold two tables with one caption
});

addEventListener("popstate", ({ state }) => {
  if (!sheet || state === STEP) return;
  if (sheet.open) sheet.close();
  else history.back();
});

on("htmx:afterRequest", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "post" && sheet?.contains(requestConfig.elt)) sheet.close();
});

delegate("click", "#sheet [data-close]", (link, event) => {
  event.preventDefault();
  sheet.close();
});
