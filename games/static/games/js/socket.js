// The page's socket: opened, watched and opened again. Each message becomes a "socket:TYPE" event.

import { backoff } from "./backoff.js";
import { emit, on } from "./page.js";

const PING_EVERY = 20_000;
const PATIENCE = 8000; // any less, and a server that is merely busy gets everyone reconnecting
const PATIENCE_IN_LINE = 90_000;
const RECEIPT_WITHIN = 4000;

const receipts = new Map();
let path, socket, silence, timer;
let failures = 0;
let lastId = 0;
let hasWorked = false;
let isPatient = false;

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** After a restart, all pages want their sockets back at once, and each has to wait its turn. */
const isInLine = () => isPatient && socket?.readyState === WebSocket.CONNECTING;

export function reconnect() {
  if (!(isOpen() || isInLine())) connect(path, { patiently: hasWorked });
}

export function connect(to = path, { patiently = false } = {}) {
  close();
  [path, isPatient] = [to, patiently];
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  expectAnswer(patiently ? PATIENCE_IN_LINE : PATIENCE);
  socket.onopen = () => {
    ping();
    emit("socket:open");
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    [failures, hasWorked] = [0, true];
    const message = JSON.parse(data);
    emit(`socket:${message.type}`, message);
  };
  socket.onclose = drop;
}

export function drop() {
  close();
  timer = setTimeout(reconnect, backoff(++failures));
}

/** Resolves to whether the server has saved it, or to null if HTTP has to try. */
export function send(message) {
  if (!isOpen()) return null;
  const id = ++lastId;
  socket.send(JSON.stringify({ ...message, id }));
  return new Promise((settle) => {
    receipts.set(id, settle);
    setTimeout(() => settle(null), RECEIPT_WITHIN);
  }).finally(() => receipts.delete(id));
}

/** For what needs no receipt. False if there is no socket to send it on. */
export function sendOnce(message) {
  if (isOpen()) socket.send(JSON.stringify(message));
  return isOpen();
}

function close() {
  clearTimeout(silence);
  clearTimeout(timer);
  for (const settle of receipts.values()) settle(null);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function ping() {
  socket.send(JSON.stringify({ type: "ping" }));
  expectAnswer();
  timer = setTimeout(ping, PING_EVERY);
}

function expectAnswer(within = PATIENCE) {
  clearTimeout(silence);
  silence = setTimeout(() => {
    if (isOpen()) emit("trouble", { lost: true });
    else hasWorked = false; // this network may swallow sockets
    drop();
  }, within);
}

// Firefox holds a reconnection back for up to a minute, which looks just like waiting in line.
// Only the server can tell the two apart, and it puts such a fetch off if there is a line.
on("htmx:configRequest", ({ detail }) => {
  if (isInLine() && detail.elt.matches("[data-fetch]")) detail.headers["X-In-Line"] = "true";
});
on("freeze", () => socket && drop()); // or the browser would go on answering the server's pings
on("socket:receipt", ({ detail }) => receipts.get(detail.id)?.(detail.saved));
