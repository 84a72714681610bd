// What every behaviour needs of the page. Listeners sit on the document, so swaps lose none.

export const one = (selector, root = document) => root.querySelector(selector);
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const on = (type, listener) => document.addEventListener(type, listener);
export const emit = (type, detail) => document.dispatchEvent(new CustomEvent(type, { detail }));
export const siteName = () => one('meta[property="og:site_name"]').content;

const read = (name) => document.cookie.match(`(?:^|; )${name}="?([^;"]*)`)?.[1];
export const cookie = (name) => read(`new-${name}`) ?? read(name);

/** The server makes it last (accounts/preferences.py). */
export function remember(name, value) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS and a new browser
  document.cookie = `new-${name}=${value}; path=/; max-age=604800; samesite=lax${secure}`;
}

// What this browser keeps until the server has it. Storage may be full or forbidden, in which case
// only the server's copy outlives the page.
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {}
}

export function delegate(type, selector, listener) {
  on(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) listener(element, event);
  });
}

/** Calls the listener now, and again whenever the server has changed the page. */
export function onScreen(listener) {
  on("screen", listener);
  // As an event, so that an error in it does not fail the modules that import the caller.
  document.addEventListener("first screen", listener, { once: true });
  emit("first screen");
}

export function animate(element, frames, options) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches)
    return element.animate(frames, options);
}

/** Puts one line of text in a live region, or empties it. */
export function say(region, text) {
  if (region.textContent === text) return;
  region.replaceChildren(
    ...(text ? [Object.assign(document.createElement("p"), { textContent: text })] : []),
  );
}

// htmx settles once for each part of a response. One event for all of them is enough.
let due = false;
on("htmx:afterSettle", () => {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    emit("screen");
  });
});
