// What is typed at a table stays until the server has it, even if its field or the page is replaced.

import { all, delegate, on, one, onScreen } from "./page.js";

const FIELDS = "input[id][type=text], input[id]:not([type])";

const key = (field) => `typed:${one("#talk-store").dataset.user}:${field.id}`;
const restored = new WeakSet();
const sent = new WeakMap(); // by request

// The storage is this tab's own. If it is forbidden, text lasts only as long as its field.
function note(field) {
  try {
    sessionStorage.setItem(key(field), field.value);
  } catch {}
}

function restore(field) {
  restored.add(field);
  try {
    field.value ||= sessionStorage.getItem(key(field)) ?? "";
  } catch {}
}

delegate("input", FIELDS, note);
onScreen(() => {
  for (const field of all(FIELDS)) if (!restored.has(field)) restore(field);
});

on("htmx:beforeSend", ({ detail }) => {
  const field = detail.elt.matches("[data-clears]") && one(FIELDS, detail.elt);
  if (field) sent.set(detail.xhr, { field, text: field.value });
});

// Only what was sent is cleared, and not what has been typed after it since.
on("htmx:afterRequest", ({ detail: { xhr } }) => {
  if (!(sent.has(xhr) && xhr.status && xhr.status < 300)) return;
  const { field, text } = sent.get(xhr);
  const current = document.getElementById(field.id) ?? field;
  if (current.value.startsWith(text)) current.setRangeText("", 0, text.length);
  note(current);
});
