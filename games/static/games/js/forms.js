// A form that is on its way: its button looks busy, and it carries a key by which the server knows
// a repeat of it (yooloo_site/repeats.py).

import { all, cookie, on } from "./page.js";

const PATIENCE = 10_000; // after which the button can be pressed again

const newKey = () => crypto.getRandomValues(new Uint8Array(24)).join("-");
const fieldsOf = (button) => `${new URLSearchParams(new FormData(button.form ?? undefined))}`;

const presses = new WeakMap(); // of each busy button

function showBusy(button, isBusy = true) {
  if (!button?.matches("button")) return;
  clearTimeout(presses.get(button)?.timer);
  for (const name of ["aria-busy", "aria-disabled"]) {
    if (isBusy) button.setAttribute(name, "true");
    else button.removeAttribute(name);
  }
  const timer = isBusy && setTimeout(showBusy, PATIENCE, button, false);
  presses.set(button, { timer, fields: isBusy && fieldsOf(button) });
}

// A second press does nothing, unless the form now says something else. Enter clicks too.
function ignoreRepeat(event) {
  const button = event.target.closest?.("button[aria-busy]");
  if (!button || presses.get(button)?.fields !== fieldsOf(button)) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreRepeat, { capture: true });

// With htmx the page stays, so a key lasts only until its request is answered.
const keys = new Map(); // by address

export function sign({ path, parameters }) {
  if (!keys.has(path)) keys.set(path, newKey());
  parameters.form_key = keys.get(path);
  // The cookie is newer than the form if the player has signed in from another tab.
  parameters.csrfmiddlewaretoken = cookie("csrftoken") ?? "";
}

on("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const { verb, path, elt, triggeringEvent } = requestConfig;
  if (verb !== "post") return;
  const button = triggeringEvent?.submitter ?? elt;
  showBusy(button);
  // This comes before `load`, at which htmx sends the request that it has queued.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState !== xhr.DONE) return;
    if (xhr.getResponseHeader("HX-Redirect")) return; // busy until the next page is here
    if (xhr.status && xhr.status < 500) keys.delete(path);
    showBusy(button, false);
  });
});

// Any other form leads to a new page, so one key serves this one.
let pageKey;

// On the window, which hears of it last: a script may have taken the form over.
addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  const token = form.elements.csrfmiddlewaretoken;
  if (defaultPrevented || !token) return;
  pageKey ??= token.value; // the key of a press that came before this script
  if (!form.elements.form_key) {
    form.append(
      Object.assign(document.createElement("input"), { type: "hidden", name: "form_key" }),
    );
  }
  form.elements.form_key.value = pageKey;
  token.value = cookie("csrftoken") ?? token.value;
  showBusy(submitter);
});

// Back may bring this page as it was left. What is pressed then is meant anew.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  pageKey = newKey();
  keys.clear();
  for (const button of all("button[aria-busy]")) showBusy(button, false);
});
