// Drafts and the cursor: small things that the server should know, of which only the latest counts.
// Each goes on the socket, or else as a form, until the server has answered.

import { backoff } from "./backoff.js";
import { cookie, emit, on } from "./page.js";
import { send } from "./socket.js";

const PATIENCE = 10_000;

export class Report {
  constructor(type, onSaved = () => {}) {
    Object.assign(this, { type, onSaved, failures: 0, waiting: [] });
    on("reconnected", () => this.flush());
    on("visibilitychange", () => this.flush());
    addEventListener("pagehide", () => this.flush({ isLastChance: true }));
  }

  /** Replaces whatever is still unsent. It goes out after the delay, or with an earlier one. */
  set(address, fields, delay) {
    this.unsent = { address, fields };
    if (!delay) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), delay);
  }

  /** Resolves once the server has answered all that was set. */
  answered() {
    return this.unsent && new Promise((resolve) => this.waiting.push(resolve));
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = this.unsent = null;
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  async flush({ isLastChance = document.hidden } = {}) {
    const report = this.unsent;
    clearTimeout(this.timer);
    this.timer = null;
    // One at a time, except that only HTTP outlives a page that is being closed.
    if (!report || (this.sending && !isLastChance)) return;
    this.sending = report;
    const bySocket = isLastChance ? null : await send({ type: this.type, ...report.fields });
    const { saved = bySocket, retryAfter } = bySocket === null ? await post(report) : {};
    if (this.sending === report) this.sending = null;
    if (saved === null) {
      emit("trouble", { lost: true });
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.flush(), backoff(++this.failures, retryAfter));
      return;
    }
    this.failures = 0;
    if (this.unsent !== report) return this.timer || this.flush();
    if (saved) this.onSaved(report);
    this.cancel();
  }
}

async function post({ address, fields }) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: cookie("csrftoken") ?? "" });
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) body.append(name, value);
  }
  const stop = new AbortController();
  setTimeout(() => stop.abort(), PATIENCE);
  const headers = { "HX-Request": "true" };
  const request = { method: "POST", body, headers, keepalive: true, signal: stop.signal };
  const response = await fetch(address, request).catch(() => null);
  if (response && response.status < 500) return { saved: response.status === 204 };
  return { retryAfter: response?.headers.get("Retry-After") };
}
