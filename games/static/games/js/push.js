// The switch for notifications. Permission is asked only when its button is pressed.

import { all, cookie, delegate, keep, onScreen, recall } from "./page.js";
import { tell } from "./requests.js";

const isAble = () => "serviceWorker" in navigator && "PushManager" in window;
const isAllowed = () => Notification.permission === "granted";

let isOn; // once the browser has been asked. Until then, the server's word holds.

function stateOf(box) {
  // Only an iPhone or iPad has `standalone` and cannot push.
  if (!isAble()) return isSecureContext && navigator.standalone === false ? "install" : "unable";
  if (Notification.permission === "denied") return "denied";
  return isAllowed() && (isOn ?? box.dataset.endpoint) ? "on" : "off";
}

function show(box) {
  const parts = all("[data-when]", box);
  for (const part of parts) part.hidden = part.dataset.when !== stateOf(box);
  box.hidden = parts.every((part) => part.hidden);
}

async function post(address, fields) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: cookie("csrftoken") ?? "", ...fields });
  const response = await fetch(address, {
    method: "POST",
    body,
    headers: { "HX-Request": "true" },
  });
  if (response.status === 204) return true;
  tell(await response.text());
  return false;
}

function keyOf({ options }) {
  const text = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The browser's subscription. One that works is kept: Safari may give no other without a tap. */
async function subscription({ worker, key, isRefused }) {
  const { serviceWorker } = navigator;
  if (!(await serviceWorker.getRegistration())) await serviceWorker.register(worker);
  const { pushManager } = await serviceWorker.ready;
  const old = await pushManager.getSubscription();
  if (old && keyOf(old) === key && isRefused === undefined) return old;
  await old?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

async function subscribe({ dataset }) {
  const { endpoint, keys } = (await subscription(dataset)).toJSON();
  const isKnown = endpoint === dataset.endpoint;
  if (!(isKnown || (await post(dataset.subscribe, { endpoint, ...keys })))) return false;
  dataset.endpoint = endpoint;
  delete dataset.isRefused;
  keep("push", dataset.user);
  return true;
}

async function unsubscribe({ dataset }) {
  if (!(await post(dataset.unsubscribe))) return false;
  dataset.endpoint = "";
  keep("push", null);
  return true;
}

delegate("click", ".push button", async (button) => {
  const box = button.closest(".push");
  try {
    if (stateOf(box) === "on") isOn = !(await unsubscribe(box));
    // First of all, because Safari asks only straight after a tap.
    else isOn = (await Notification.requestPermission()) === "granted" && (await subscribe(box));
  } catch {
    tell(box.dataset.failed);
  }
  all(".push").forEach(show);
});

/** Either side can lose a subscription, as at a new password. Whoever wanted it gets it back. */
async function check(box) {
  const { endpoint, isRefused, user } = box.dataset;
  if (Notification.permission === "denied" && endpoint) await unsubscribe(box);
  const isWanted = endpoint || isRefused !== undefined || recall("push") === user;
  return Boolean(isWanted) && isAllowed() && subscribe(box);
}

let isChecked = false;

onScreen(async () => {
  const boxes = all(".push");
  boxes.forEach(show);
  if (isChecked || !boxes.length || !isAble()) return;
  isChecked = true;
  const works = await check(boxes[0]).catch(() => false);
  isOn ??= works; // unless a press was quicker
  all(".push").forEach(show);
});
