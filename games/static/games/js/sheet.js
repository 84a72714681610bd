// Earlier rounds and the menu open over the table, which stays exactly as it was left.

import { delegate, on, one } from "./page.js";

const sheet = one("#sheet");
const toasts = one(".toasts");

// Nothing outside an open dialog is seen or heard, so notices move in with it.
on("htmx:afterSwap", ({ target }) => {
  if (target !== sheet) return;
  sheet.append(toasts);
  if (!sheet.open) sheet.showModal();
});

sheet?.addEventListener("close", () => {
  if (sheet.open) return;
  document.body.append(toasts);
  sheet.replaceChildren(); // or the page would hold two tables with one caption
});

on("htmx:afterRequest", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "post" && sheet?.contains(requestConfig.elt)) sheet.close();
});

delegate("click", "#sheet [data-close]", (link, event) => {
  event.preventDefault();
  sheet.close();
});
