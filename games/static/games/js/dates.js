// Only the browser knows where the reader is. It tells the server, so that dates arrive right and
// nothing shifts; those that arrived before the server knew are rewritten.

import { all, cookie, remember } from "./page.js";

const STYLES = {
  day: { dateStyle: "medium" },
  moment: { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
};
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

export function localise(root) {
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;
  for (const time of all("time", root)) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.style]);
  }
}

if (cookie("zone") !== timeZone) {
  remember("zone", timeZone);
  // The daily table goes by the reader's own date.
  const today = new Date().toLocaleDateString("sv");
  const isWrongDay = all("[data-today]").some(({ dataset }) => dataset.today !== today);
  if (isWrongDay && cookie("zone") === timeZone) location.replace("/daily/");
  localise(document);
}
