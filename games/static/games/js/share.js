// Passing a link or a text on. A laptop at a party speaks plain HTTP, where browsers offer neither
// the share sheet nor the clipboard, only the old way to copy.

import { delegate, one, siteName } from "./page.js";
import { tell } from "./requests.js";

/** False if this device has no share sheet, or will not open it. */
async function share(what) {
  try {
    await navigator.share({ title: siteName(), ...what });
    return true;
  } catch (error) {
    return error.name === "AbortError"; // they have closed it themselves
  }
}

/** If the browser refuses, the source is left in view and selected, to be copied by hand. */
async function copy(source, text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const wasHidden = source.hidden;
    source.hidden = false;
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    const isCopied = document.execCommand("copy");
    source.hidden = wasHidden && isCopied;
    return isCopied;
  }
}

delegate("click", "[data-share]", async (button) => {
  const box = button.closest("[data-copied]");
  const source = one("[data-link], textarea", box);
  const text = source.textContent.trim();
  if (await share(source.matches("[data-link]") ? { url: text } : { text })) return;
  if (await copy(source, text)) tell(box.dataset.copied);
});
