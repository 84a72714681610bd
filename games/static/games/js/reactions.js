// One-tap reactions. They travel as a word that each page has in its own language.

import { place, speak } from "./bubbles.js";
import { delegate, on, one, onScreen } from "./page.js";
import { sendOnce } from "./socket.js";
import { isMuted } from "./talk.js";

const MOST_HELD = 30;

let held = [];

function showWhatIsDue() {
  const isDue = ({ at }) => at <= place();
  for (const { reaction, user, name } of held.filter(isDue)) {
    const isWanted = one("#pulse[data-people]") && !isMuted(user);
    if (isWanted) speak(user, name, one(`[data-reaction=${reaction}]`).textContent);
  }
  held = held.filter((each) => !isDue(each)).slice(-MOST_HELD);
}

on("socket:reacted", ({ detail }) => {
  held.push(detail);
  showWhatIsDue();
});
on("new-table", () => (held = []));
onScreen(showWhatIsDue);

delegate("submit", ".reactions", (form, event) => {
  event.preventDefault();
  const values = { reaction: event.submitter.value, at: place() };
  if (!sendOnce({ type: "react", ...values })) {
    htmx.ajax("POST", form.action, { source: form, target: "#table", values });
  }
  form.closest("dialog")?.close();
});
