// Earlier rounds and the menu open over the table, which stays exactly as it was left.

import { delegate, on, one } from "./page.js";

const sheet = one("#sheet");

on("htmx:afterSwap", ({ target }) => target === sheet && !sheet.open && sheet.showModal());

// Emptied, or the page would hold two tables with one caption.
sheet?.addEventListener("close", () => sheet.open || sheet.replaceChildren());

on("htmx:afterRequest", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "post" && sheet?.contains(requestConfig.elt)) sheet.close();
});

delegate("click", "#sheet [data-close]", (link, event) => {
  event.preventDefault();
  sheet.close();
});
