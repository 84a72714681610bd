// On an iPhone's home screen a download covers the site, with no way back. The share sheet has one.

import { delegate, one } from "./page.js";
import { tell } from "./requests.js";

const files = new WeakMap(); // by link, from the request until the sheet has opened

async function fetchFile(address) {
  const response = await fetch(address, { headers: { "HX-Request": "true" } });
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)[1];
  if (name) {
    const content = await response.blob();
    return new File([content], name, { type: content.type.split(";")[0] });
  }
  const isText = response.headers.get("Content-Type")?.startsWith("text/plain");
  if (isText) tell(await response.text());
  else location.reload(); // the whole page says why
}

delegate("click", "a[href]", async (link, event) => {
  if (!(navigator.standalone && /\.(csv|json)$/.test(link.pathname))) return;
  if (!navigator.canShare) {
    link.target = "_blank"; // plain HTTP has no share sheet
    return;
  }
  event.preventDefault();
  if (!files.has(link)) files.set(link, fetchFile(link.href));
  try {
    const file = await files.get(link);
    if (file) await navigator.share({ files: [file] });
  } catch ({ name }) {
    // The sheet opens only straight after a tap, which a long download outlasts.
    if (name === "NotAllowedError") return tell(one("meta[name=file-ready]").content);
    // Neither a sheet that was closed, nor one that a double tap has opened already, is a failure.
    if (!["AbortError", "InvalidStateError"].includes(name)) tell(one("#notice").dataset.failed);
  }
  files.delete(link);
});
