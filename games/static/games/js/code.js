// "Code" opens its field with the cursor in it. A phone shows its keyboard only during the tap.

import { delegate, one } from "./page.js";

delegate("click", ".by-code:not([open]) summary", (summary, event) => {
  event.preventDefault();
  summary.parentElement.open = true;
  one("#code").focus();
});
