// A player's requests go over the table's socket, which costs the server far less than HTTP.
// Each is safe to repeat, so one that gets no answer there is simply sent by HTTP after all.

import { emit, on, one } from "./page.js";

const PATHS = ["", "draft/", "lock/", "next/", "reveal/"];
const PATIENCE = 2500;

const waiting = new Map();
let socket;
let lastId = 0;

export function relayOn(open) {
  socket = open;
  if (!socket) for (const settle of waiting.values()) settle(null);
}

export const deliver = (answer) => waiting.get(answer.id)?.(answer);

/** Resolves to the server's answer, or to null if HTTP has to do it. */
export async function relay(address, form, headers = {}) {
  const path = PATHS.find((each) => one("#table")?.dataset.fetch + each === address);
  if (path === undefined || !socket || !one("#pulse").dataset.seat) return null;
  const id = ++lastId;
  const { "X-Stage": stage, "X-Scene": scene, "X-Seat": seat } = headers;
  const told = { "X-Stage": stage, "X-Scene": scene, "X-Seat": seat, "Accept-Language": document.documentElement.lang };
  socket.send(JSON.stringify({ id, path, form: String(form ?? ""), headers: told }));
  const timer = setTimeout(() => {
    relayOn(null); // until it is heard from again
    emit("unanswered");
  }, PATIENCE);
  const answer = await new Promise((settle) => waiting.set(id, settle));
  clearTimeout(timer);
  waiting.delete(id);
  return answer;
}

// htmx knows only XMLHttpRequest, so its request is made to look as if it had been answered.
on("htmx:beforeSend", ({ detail: { xhr, requestConfig: { path, headers } } }) => {
  const byHttp = xhr.send.bind(xhr);
  xhr.send = async (form) => {
    const answer = await relay(path, form, headers);
    if (!answer) return byHttp(form);
    const { status, text } = answer, head = new Headers(answer.headers);
    Object.defineProperties(xhr, { status: { value: status }, response: { value: text } });
    xhr.getResponseHeader = (name) => head.get(name);
    xhr.getAllResponseHeaders = () => [...head].map((pair) => pair.join(": ")).join("\r\n");
    xhr.onload();
  };
});
