// The switch for notifications. Permission is asked only when its button is pressed.

import { all, cookie, delegate, keep, onScreen, recall } from "./page.js";
import { tell } from "./requests.js";

const isAble = () => "serviceWorker" in navigator && "PushManager" in window;

function stateOf(box) {
  if (!isAble()) return "unable";
  if (Notification.permission === "denied") return "denied";
  return box.matches("[data-is-on]") ? "on" : "off";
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

async function switchOn({ dataset }) {
  // First of all, because Safari asks only straight after a tap.
  if ((await Notification.requestPermission()) !== "granted") return false;
  await navigator.serviceWorker.register(dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be for another key
  const options = { userVisibleOnly: true, applicationServerKey: dataset.key };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  return post(dataset.subscribe, { endpoint, ...keys });
}

async function toggle(box) {
  const wasOn = stateOf(box) === "on";
  try {
    const isOn = wasOn ? !(await post(box.dataset.unsubscribe)) : await switchOn(box);
    box.toggleAttribute("data-is-on", isOn);
    keep("push", isOn && box.dataset.user);
  } catch {
    tell(box.dataset.failed);
  }
  show(box);
}

delegate("click", ".push button", (button) => toggle(button.closest(".push")));

let hasRenewed = false;

onScreen(() => {
  for (const box of all(".push")) {
    show(box);
    // A subscription ends with its session, as at a new password. The same player gets it back.
    const wasWanted = recall("push") === box.dataset.user && stateOf(box) === "off";
    if (wasWanted && Notification.permission === "granted" && !hasRenewed) {
      hasRenewed = true;
      toggle(box);
    }
  }
});
