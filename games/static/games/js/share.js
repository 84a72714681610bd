// Passing the link on. A laptop at a party speaks plain HTTP, where browsers offer neither the
// share sheet nor the clipboard, only the old way to copy.

import { delegate, one } from "./page.js";
import { tell } from "./requests.js";

delegate("click", "[data-copied] button", async (button) => {
  const link = one("input, textarea", button.parentElement),
    { copied } = button.parentElement.dataset;
  if (button.matches("[data-share]") && navigator.share) {
    const what = link.matches("input") ? { url: link.value } : { text: link.value };
    return navigator.share({ title: "YooLoo", ...what }).catch(() => {});
  }
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    if (!document.execCommand("copy")) return;
  }
  tell(copied);
});
