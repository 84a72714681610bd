// The page's socket: opened, watched and opened again. Each message becomes a "socket:TYPE" event.

import { backoff } from "./backoff.js";
import { emit, on } from "./page.js";

const PING_EVERY = 20_000;
const PATIENCE = 8000; // any less, and a server that is merely busy gets everyone reconnecting
const RECEIPT_WITHIN = 4000;

const receipts = new Map();
let path, socket, silence, timer;
let failures = 0;
let lastId = 0;

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

export function connect(to = path) {
  close();
  path = to;
  socket = new WebSocket(location.origin.replace("http", "ws") + path);
  expectAnswer();
  socket.onopen = () => {
    ping();
    emit("socket:open");
  };
  socket.onmessage = ({ data }) => {
    clearTimeout(silence);
    failures = 0;
    const message = JSON.parse(data);
    emit(`socket:${message.type}`, message);
  };
  socket.onclose = drop;
}

export function drop() {
  close();
  timer = setTimeout(() => connect(), backoff(++failures));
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

function expectAnswer() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    if (isOpen()) emit("trouble", { lost: true });
    drop();
  }, PATIENCE);
}

on("socket:receipt", ({ detail }) => receipts.get(detail.id)?.(detail.saved));
