// A sheet that is opened by its address works without htmx, so nothing else would ask its questions.

import { delegate } from "./page.js";

delegate("submit", "[hx-disable] [hx-confirm]", (form, event) => {
  if (!confirm(form.getAttribute("hx-confirm"))) event.preventDefault();
});
