// Earlier rounds and the menu open over the table, which stays exactly as it was left.

import { delegate, on, one } from "./page.js";

const sheet = one("#sheet");
const toasts = one(".toasts");

// An open sheet is a step in the history, so that Back closes it instead of leaving the match.
let isStep = false;

on("htmx:afterSwap", ({ target }) => {
  if (target !== sheet) return;
  sheet.append(toasts); // nothing outside an open dialog is seen or heard
  if (sheet.open) return;
  sheet.showModal();
  history.pushState(null, "");
  isStep = true;
});

sheet?.addEventListener("close", () => {
  if (sheet.open) return;
  document.body.append(toasts);
  sheet.replaceChildren(); // or the page would hold two tables with one caption
  if (isStep) history.back();
  isStep = false;
});

addEventListener("popstate", () => {
  if (!isStep) return;
  isStep = false;
  sheet.close();
});

on("htmx:afterRequest", ({ detail: { requestConfig, xhr } }) => {
  const staysHere = !/^hx-(redirect|refresh)/im.test(xhr.getAllResponseHeaders());
  if (requestConfig.verb === "post" && staysHere && sheet?.contains(requestConfig.elt)) sheet.close();
});

delegate("click", "#sheet [data-close]", (link, event) => {
  event.preventDefault();
  sheet.close();
});
