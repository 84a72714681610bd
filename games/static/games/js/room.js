// Keeps the page current. The socket only brings news sooner: without one, the page asks.

import { backoff } from "./backoff.js";
import { all, emit, on, one, onScreen } from "./page.js";
import { tell } from "./requests.js";
import { connect, drop, isOpen, reconnect } from "./socket.js";

const WAIT_FOR_ANSWER = 3000;
const WAIT_FOR_PUSH = 1500;
const POLL_EVERY = 2000;
const CROWD = 12; // pages
const TURN_IN_A_CROWD = 40; // about what a fetch costs the server

const room = one("[data-socket]");
const pulse = () => one("#pulse")?.dataset;
const holds = new Set(); // reasons not to fetch just now
const pushes = new Map(); // by version, for those that bring all that has changed

let newest = 0; // the latest version heard of
let crowd = 0;
let takeRound = () => false;
let isWanted = false;
let failures = 0;

export function refresh() {
  isWanted = true;
  catchUp();
}

/** `take` shows a pushed round, and says whether it could. */
export function onRound(take) {
  takeRound = take;
}

export async function holdFetches(until) {
  holds.add(until);
  await until;
  release(until);
}

function release(hold) {
  if (holds.delete(hold)) setTimeout(catchUp);
}

async function catchUp() {
  if (holds.size || !(isWanted || isBehind())) return;
  await holdFetches(fetchTable().catch(() => {}));
}

/** One of many watchers, who would swamp the server by fetching all at once. */
export const isInACrowd = () => crowd > CROWD && !pulse()?.seat && !room.matches("[data-tv]");

async function fetchTable() {
  if (isInACrowd()) {
    await new Promise((resolve) => setTimeout(resolve, Math.random() * crowd * TURN_IN_A_CROWD));
  }
  [isWanted, newest] = [false, 0];
  const inputs = all("[data-carry][type=hidden], [data-carry]:checked");
  const values = Object.fromEntries(inputs.map((input) => [input.name, input.value]));
  await htmx.ajax("GET", room.dataset.fetch, { source: room, target: room, values });
}

function isBehind() {
  if (!pulse()) return false;
  const { version, done, seat, stage } = pulse();
  const isLockedElsewhere = one("#move") && !stage.endsWith("locked") && hasLocked(done, seat);
  return newest > version || isLockedElsewhere;
}

const hasLocked = (done, colour) => done.split(" ").includes(colour);

/** Checkmarks and rounds come with the news. For anything more, fetch what this viewer may see. */
function follow() {
  const shown = pulse();
  if (!shown) return;
  noteOwnLock(shown);
  while (pushes.has(Number(shown.version) + 1)) {
    const push = pushes.get(Number(shown.version) + 1);
    if (push.type === "round") {
      if (!takeRound(push)) break;
      shown.done = "";
      // These are the viewer's own, and the round may have outdated them.
      if (!one("#alerts :not([hidden]), #take-seat")) shown.version++;
      return emit("screen");
    }
    Object.assign(shown, { version: push.version, done: push.done.join(" ") });
  }
  for (const element of all("[data-colour]")) {
    const { colour, ready } = element.dataset;
    const isDone = hasLocked(shown.done, colour);
    if (isDone && ready && !element.matches(".done")) emit("announce", ready);
    element.classList.toggle("done", isDone);
  }
  catchUp();
}

/** The answer to a lock leaves the rest to the push, and says which version that will bring. */
function noteOwnLock(shown) {
  const version = Number(one("[data-locked]")?.dataset.locked);
  if (!version || shown.stage.endsWith("-locked")) return;
  shown.stage += "-locked";
  setTimeout(() => hear({ version }), isOpen() ? WAIT_FOR_PUSH : 0);
}

function hear(push) {
  if (push.type === "pong") crowd = push.crowd;
  if (push.type === "ready" || push.type === "round") {
    pushes.set(push.version, { ...push, heardAt: performance.now() });
  }
  newest = Math.max(newest, push.version);
  follow();
}

/** An answer to a screen or a form that has since gone would undo the newer one. */
function dropStaleAnswer({ detail }) {
  if (detail.target !== room || !pulse()) return;
  const { headers, elt } = detail.requestConfig;
  const isStale = headers["X-Stage"] !== pulse().stage || !elt.isConnected;
  if (!isStale && !(holds.has("press") && elt === room)) return;
  detail.shouldSwap = false;
  const answer = new DOMParser().parseFromString(detail.xhr.response, "text/html");
  const cause = one("[hx-swap-oob$='#notice']", answer);
  if (cause) tell(cause.textContent);
  isWanted = true;
}

function noteFetch(xhr) {
  const lost = xhr.status === 0 || xhr.status >= 500;
  emit("trouble", { lost });
  if (lost) {
    const wait = backoff(++failures, xhr.getResponseHeader("Retry-After"));
    isWanted = true;
    holds.add("backoff");
    setTimeout(() => release("backoff"), wait);
  } else if (failures) {
    failures = 0;
    emit("reconnected");
    reconnect();
  }
}

/** After sleep a socket may look open and be dead, so trust nothing. */
function wake() {
  if (document.hidden) return;
  holds.delete("press");
  holds.delete("backoff");
  connect();
  refresh();
}

let lastTick = Date.now();

function tick() {
  const hasSlept = Date.now() - lastTick > 3 * POLL_EVERY;
  lastTick = Date.now();
  if (hasSlept && !document.hidden) wake();
  else if (!isOpen() || one("#connection[data-is-lost]")) refresh();
}

/** The server learns whose seat a socket speaks for when it opens. */
function socketPath() {
  const url = new URL(room.dataset.socket, location);
  url.searchParams.set("language", document.documentElement.lang);
  if (room.matches("[data-tv]")) url.searchParams.set("watch", "");
  else if (pulse()?.seat) url.searchParams.set("play", "");
  return url.pathname + url.search;
}

if (room) {
  for (const type of ["ready", "round", "changed", "pong"]) {
    on(`socket:${type}`, ({ detail }) => hear(detail));
  }
  on("socket:fetch", refresh);
  on("new-table", () => {
    pushes.clear();
    newest = 0;
  });
  // A club's socket begins with all that the page shows. A later one may follow an upgrade.
  let isPushedWhole = room.matches("[data-pushed]");
  on("socket:open", () => {
    holds.delete("backoff");
    if (!isPushedWhole) refresh();
    isPushedWhole = false;
  });
  on("htmx:beforeSwap", dropStaleAnswer);
  // A move's own answer brings the table, so the push that it causes needs no fetch.
  on("htmx:beforeSend", ({ detail }) => {
    if (detail.target !== room || detail.requestConfig.verb !== "post") return;
    const answered = new Promise((resolve) => {
      detail.xhr.addEventListener("loadend", resolve);
      setTimeout(resolve, WAIT_FOR_ANSWER); // a move that hangs must not stop the news
    });
    holdFetches(answered);
  });
  on("htmx:afterRequest", ({ detail }) => {
    if (detail.requestConfig.elt === room) noteFetch(detail.xhr);
  });
  // Swapping a button between press and release would swallow the tap.
  on("pointerdown", ({ target }) => {
    if (target.closest("a, button, label") && !target.closest("#move .card, #stack")) {
      holds.add("press");
    }
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(type, () => setTimeout(() => release("press")));
  }
  on("visibilitychange", wake);
  addEventListener("focus", () => one("#move") && refresh()); // the draft may have changed elsewhere
  addEventListener("online", wake);
  addEventListener("offline", () => {
    drop();
    emit("trouble", { lost: true });
  });
  addEventListener("pageshow", (event) => event.persisted && wake());
  setInterval(tick, POLL_EVERY);

  let path;
  onScreen(() => {
    follow();
    if (path === socketPath()) return;
    path = socketPath();
    connect(path);
  });
}
