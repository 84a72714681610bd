// Only the browser knows where the reader is. It tells the server, so that dates arrive right and
// nothing shifts; those that arrived before the server knew are rewritten.

import { all, cookie, on, one, remember } from "./page.js";

const STYLES = {
  day: { dateStyle: "medium" },
  moment: { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
};
STYLES.date_and_time = { ...STYLES.moment, day: "numeric", month: "short" };
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const today = () => new Date().toLocaleDateString("sv");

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
  const isWrongDay = all("[data-today]").some(({ dataset }) => dataset.today !== today());
  if (isWrongDay && cookie("zone") === timeZone) location.reload();
  localise(document);
}

// A page that names the day turns to the next, though not under the hands of someone who reads it.
const IDLE = 10 * 60 * 1000;
const openedOn = today();
let touchedAt = Date.now();

function turnTheDay() {
  const isIdle = Date.now() - touchedAt > IDLE;
  if (today() !== openedOn && isIdle && !document.hidden && navigator.onLine) location.reload();
}

if (one("[data-today]")) {
  for (const type of ["pointerdown", "keydown", "scroll"]) {
    on(type, () => {
      touchedAt = Date.now();
    });
  }
  on("visibilitychange", turnTheDay);
  setInterval(turnTheDay, 60 * 1000);
}
