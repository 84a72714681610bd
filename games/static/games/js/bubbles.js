// What someone says appears for a moment at their face, once the viewer has got as far as they had.

import { all, animate, emit, on, one, onScreen } from "./page.js";
import { tell } from "./requests.js";

const SHOWN_FOR = 3500;
const LONGEST = 48; // characters
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const bubbles = new Map();

let furthest = 0;

/** How far this screen has got in the match. The server's word may lag behind the page's own. */
export function place() {
  furthest = Math.max(furthest, one("#pulse")?.dataset.place ?? 0);
  return furthest;
}

onScreen(place);

function faceOf(user) {
  const people = one("#pulse").dataset.people.split(" ");
  const colour = people.find((each) => each.startsWith(`${user}:`))?.split(":")[1];
  return all(`#table .face.${colour}`).find((face) => face.offsetWidth);
}

/** Cuts between whole characters: one emoji can be many code points. An old Firefox cuts nothing. */
function shortened(words) {
  const cut = Intl.Segmenter && [...new Intl.Segmenter().segment(words)][LONGEST];
  return cut ? `${words.slice(0, cut.index)}…` : words;
}

/** As `bdi` does in markup, keeps right-to-left text from reordering what stands beside it. */
const isolated = (text) => (RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text);

export function speak(user, name, words) {
  const text = shortened(words);
  const face = faceOf(user);
  if (!face || one("#sheet[open]")) return tell(`${isolated(name)}: ${isolated(text)}`);
  emit("announce", `${name}: ${text}`);
  const bubble = Object.assign(document.createElement("bdi"), { textContent: text });
  bubble.className = "bubble";
  bubble.setAttribute("aria-hidden", "true");
  bubbles.get(user)?.remove();
  bubbles.set(user, bubble);
  document.body.append(bubble);
  const { x, y, width, height } = face.getBoundingClientRect();
  const left = Math.min(x + width * 0.55, innerWidth - bubble.offsetWidth - 4);
  const above = y - bubble.offsetHeight * 0.7;
  const coversTheBar = above < one("#table .bar").getBoundingClientRect().bottom - 8;
  const top = coversTheBar ? y + height * 0.6 : above;
  bubble.classList.toggle("from-above", coversTheBar);
  Object.assign(bubble.style, { left: `${Math.max(left, 4)}px`, top: `${top}px` });
  animate(bubble, { transform: ["scale(0.3)", "scale(1.1)", "none"] }, 220);
  setTimeout(() => bubble.remove(), SHOWN_FOR);
}

on("new-table", () => (furthest = 0));
