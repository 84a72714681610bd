// A long text stays in this browser until it is saved, since a phone may close the tab at any time.

import { keep, one, recall } from "./page.js";

const field = one("textarea[data-saved]");
const { saved } = field.dataset;
const key = `unsaved:${location.pathname}`;

function note() {
  const differs = field.value.trim() !== saved;
  keep(key, differs && { saved, text: field.value });
  one("#unsaved").hidden = !differs;
}

// Not if something has been saved since, or typed before this script came.
const draft = recall(key);
if (draft?.saved === saved && field.value === saved) field.value = draft.text;
note();
field.addEventListener("input", note);
