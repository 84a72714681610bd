// Keeps the page current. The socket only brings news sooner: without one, the page asks.

import { all, emit, on, one, onScreen, say } from "./page.js";
import { deliver, relayOn } from "./relay.js";
import { tell } from "./requests.js";

const PING_EVERY = 20_000;
const PATIENCE = 8000; // any less, and a server that is merely busy gets everyone reconnecting
const POLL_EVERY = 2000;

const room = one("[data-socket]");
const connection = one("#connection");
const pulse = () => one("#pulse")?.dataset;
const trouble = { lost: false, unsent: false };

let socket, silence, seat;
let news = { version: -1 };
let fetching = false, wanted = false, pressed = false;

function report(change) {
  Object.assign(trouble, change);
  say(connection, connection.dataset[trouble.unsent ? "unsent" : trouble.lost ? "lost" : ""] ?? "");
}

async function refresh() {
  // Swapping a button between press and release would swallow the tap.
  wanted = fetching || pressed;
  if (wanted) return;
  fetching = true;
  const carried = all("[data-carry]:is([type=hidden], :checked)").map((input) => [input.name, input.value]);
  const request = { source: room, target: room, values: Object.fromEntries(carried) };
  await htmx.ajax("GET", room.dataset.fetch, request).catch(() => {});
  fetching = false;
  if (wanted) refresh();
}

function hear(message) {
  if (message.id) return deliver(message);
  if (message.nudge || (pulse() && message.pong > news.version)) refresh();
  if (message.version > news.version) {
    news = message;
    follow();
  }
}

/** Checkmarks come with the news. For anything more, fetch what this player may see. */
function follow() {
  const { stage, seat: colour, news: text } = pulse();
  const shown = JSON.parse(text);
  if (shown.version >= news.version) news = shown;
  if (news.scene !== shown.scene) return refresh();
  for (const element of all("[data-colour]")) {
    const isDone = news.done.includes(element.dataset.colour);
    if (isDone && !element.matches(".done") && element.dataset.ready) emit("announce", element.dataset.ready);
    element.classList.toggle("done", isDone);
  }
  const lockedElsewhere = news.done.includes(colour) && !stage.endsWith("locked");
  if (lockedElsewhere && one("#move:not(.htmx-request)")) refresh();
}

function connect() {
  drop();
  socket = new WebSocket(location.origin.replace("http", "ws") + room.dataset.socket);
  expectAnswer();
  socket.onopen = () => {
    trust();
    refresh();
  };
  socket.onmessage = ({ data }) => {
    trust();
    hear(JSON.parse(data));
  };
  socket.onclose = drop;
}

function trust() {
  clearTimeout(silence);
  relayOn(socket);
}

function drop() {
  clearTimeout(silence);
  relayOn(null);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function expectAnswer() {
  clearTimeout(silence);
  silence = setTimeout(() => {
    if (socket?.readyState === WebSocket.OPEN) report({ lost: true });
    drop();
  }, PATIENCE);
}

/** After sleep a socket may look open and be dead, so trust nothing. */
function wake() {
  if (document.hidden) return;
  pressed = false;
  connect();
  refresh();
}

let lastTick = Date.now(), lastPing = 0, failures = 0;

function tick() {
  const now = Date.now();
  const slept = now - lastTick > 3 * POLL_EVERY;
  lastTick = now;
  if (slept && !document.hidden) return wake();
  if (socket?.readyState === WebSocket.OPEN) {
    failures = 0;
    if (trouble.lost) refresh();
    if (now - lastPing < PING_EVERY) return;
    lastPing = now;
    socket.send("ping");
    return expectAnswer();
  }
  refresh();
  // Where sockets are blocked, keep trying one, but not on every tick.
  if (!socket && (++failures < 5 || failures % 5 === 0)) connect();
}

on("unsent", ({ detail }) => report({ unsent: detail }));
on("unanswered", () => (lastPing = 0));

if (room) {
  on("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== room || !pulse()) return;
    // An answer to a screen or a form that has since gone would undo the newer one.
    const { headers, elt } = detail.requestConfig;
    const isStale = headers["X-Stage"] !== pulse().stage || !elt.isConnected;
    if (isStale || (pressed && elt === room)) {
      detail.shouldSwap = false;
      const answer = new DOMParser().parseFromString(detail.xhr.response, "text/html");
      const cause = one("[hx-swap-oob$='#notice']", answer);
      if (cause) tell(cause.textContent);
      queueMicrotask(refresh);
    }
  });
  on("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    if (requestConfig.elt !== room) return;
    const lost = xhr.status === 0 || xhr.status >= 500;
    if (trouble.lost && !lost) emit("reconnected");
    report({ lost });
  });
  on("pointerdown", ({ target }) => (pressed = !target.closest("#move .card, #stack") && !!target.closest("a, button, label")));
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, () => setTimeout(() => {
      pressed = false;
      if (wanted) refresh();
    }));
  }
  on("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => {
    drop();
    report({ lost: true });
  });
  addEventListener("pageshow", (event) => event.persisted && wake());
  setInterval(tick, POLL_EVERY);
  onScreen(() => {
    if (pulse()) follow();
    // The server learns whose seat a socket speaks for when it opens.
    const isSeated = Boolean(pulse()?.seat);
    if (seat !== isSeated) connect();
    seat = isSeated;
  });
}
