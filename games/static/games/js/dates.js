// The server writes dates in UTC. Only the browser knows where the reader is.

import { all, onScreen } from "./page.js";

const STYLES = {
  date: { dateStyle: "medium" },
  moment: { weekday: "short", hour: "numeric", minute: "2-digit" },
};
const { lang } = document.documentElement;
const locale = navigator.languages.find((tag) => tag.startsWith(lang)) ?? lang;

onScreen(() => {
  for (const time of all("[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, STYLES[time.dataset.local]);
  }
});
