// Every htmx request: what it carries, and what happens when it fails.

import { backoff } from "./backoff.js";
import { sign } from "./forms.js";
import { all, emit, on, one, onScreen, say } from "./page.js";

const notice = one("#notice");
let fading;

export function tell(text) {
  say(notice, text);
  fade();
}

function fade() {
  clearTimeout(fading);
  fading = setTimeout(() => say(notice, ""), 7000);
}

on("htmx:configRequest", ({ detail }) => {
  // htmx has forgotten by now which button was pressed.
  const isResent = detail.elt === unsent && !detail.triggeringEvent?.isTrusted;
  if (isResent) detail.parameters = unsentFields;
  if (detail.verb === "post") sign(detail);
  detail.headers["X-Release"] = one("meta[name=release]").content;
  const pulse = one("#pulse")?.dataset;
  if (!pulse) return;
  detail.headers["X-Stage"] = pulse.stage;
  detail.headers["X-Viewer"] = pulse.viewer;
  detail.headers["X-Seat"] = pulse.seat;
  detail.headers["X-Version"] = pulse.version;
});

on("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "post") return;
  say(notice, "");
  detail.elt.classList.toggle("sending", detail.elt.matches("#move"));
});

on("htmx:beforeSwap", ({ detail }) => {
  const { status, response } = detail.xhr;
  const isText = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (status < 400) return;
  if (detail.requestConfig.elt.matches("[data-fetch]")) {
    if (status === 403 || status === 404) location.reload(); // the whole page says why
  } else if (isText) tell(response);
  else if ([403, 409, 422].includes(status))
    detail.shouldSwap = true; // the table, with the cause
  else if (!detail.requestConfig.elt.matches("[data-resend]")) tell(notice.dataset.failed);
});

// Moves say what they are for, so one whose fate is unknown can simply be sent again.
let unsent, unsentFields;
let retry;
let failures = 0;

function resend() {
  if (unsent) htmx.trigger(unsent, "submit");
}

function keep(form, retryAfter) {
  unsent = form;
  clearTimeout(retry);
  failures = form ? failures + 1 : 0;
  if (form) retry = setTimeout(resend, backoff(failures, retryAfter));
  emit("trouble", { unsent: Boolean(form) });
}

on("htmx:afterRequest", ({ detail }) => {
  const form = detail.requestConfig.elt;
  const { status } = detail.xhr;
  if (form.matches("[data-resend]") && (status === 0 || status > 500)) {
    unsentFields = detail.requestConfig.parameters;
    return keep(form, detail.xhr.getResponseHeader("Retry-After"));
  }
  if (form === unsent) keep(null);
  form.classList.remove("sending");
  if (status === 0 && !form.matches("[data-fetch]")) tell(notice.dataset.failed);
});

addEventListener("online", resend);
on("reconnected", resend);

let shown, told;
onScreen(() => {
  if (unsent && !unsent.isConnected) keep(null); // the table has moved on
  const facts = all("[data-tell]").map((fact) => fact.textContent);
  const news = facts.filter((fact) => told && !told.includes(fact));
  if (news.length) tell(news.join(" "));
  if (notice.firstElementChild !== shown) fade();
  [shown, told] = [notice.firstElementChild, facts];
});

// The line that says when the server cannot be reached.
const connection = one("#connection");
const trouble = { lost: false, unsent: false };

on("trouble", ({ detail }) => {
  Object.assign(trouble, detail);
  const { unsent, lost } = connection.dataset;
  say(connection, trouble.unsent ? unsent : trouble.lost ? lost : "");
  connection.toggleAttribute("data-is-lost", trouble.lost);
});
