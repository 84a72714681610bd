// Shows pushes. It has no "fetch" listener, so it caches no page and stands in no request's way.

self.addEventListener("install", () => self.skipWaiting());
// A worker can lead only the tabs that it controls to another page.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("push", (event) => {
  const { title, body, path } = event.data.json();
  // With the path as its tag, the news of a table replaces the last.
  const options = { body, tag: path, renotify: true, data: path };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(new URL(event.notification.data, self.location.origin)));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew()));

/** In the tab that shows it already, or else in one that is at no other table or club. */
async function goTo(address) {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const pathOf = (tab) => new URL(tab.url).pathname;
  const there = tabs.find((tab) => pathOf(tab) === address.pathname);
  // Not one that may show a recovery code, or a form that is half filled in.
  const spare = tabs.find((tab) => !/^\/(m|clubs|accounts)\/./.test(pathOf(tab)));
  try {
    if (there) return await there.focus();
    if (spare) return await (await spare.focus()).navigate(address.href);
  } catch {} // it has just been closed, or is not ours to lead
  return self.clients.openWindow(address.href);
}

/** The browser has ended or replaced the subscription, perhaps with no page open. */
async function renew() {
  const response = await fetch("/accounts/push/renewal/");
  if (response.status !== 200) return; // signed out, or switched off
  const { key, address, token } = await response.json();
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { endpoint, keys } = (await self.registration.pushManager.subscribe(options)).toJSON();
  const body = new URLSearchParams({ csrfmiddlewaretoken: token, endpoint, ...keys });
  await fetch(address, { method: "POST", body });
}
