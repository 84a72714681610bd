// Where a form is sent without htmx, as in a sheet that is opened by its address, nothing else would
// ask its question.

import { delegate } from "./page.js";

delegate("submit", "[hx-disable]", (_area, event) => {
  const asking = (event.submitter ?? event.target).closest("[hx-confirm]");
  if (asking && !confirm(asking.getAttribute("hx-confirm"))) event.preventDefault();
});
