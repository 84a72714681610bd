// A trick in three beats: the cards turn over, equal ones knock each other out, and the score cards
// fly to the winner. The page already shows how it ends, so the next tap need wait for nothing.

import { all, animate, emit, one, onScreen } from "./page.js";

const KNOCK = 260; // milliseconds after the turn, like the next
const FLY = 560;
const FLIGHT = 420;

const played = new WeakSet();
let counting;

const read = (figure) => Number(figure.textContent.replace("−", "-"));
const write = (figure, points) => (figure.textContent = String(points).replace("-", "−"));

function way(from, to) {
  const [a, b] = [from, to].map((element) => element.getBoundingClientRect());
  return [b.x + b.width / 2 - a.x - a.width / 2, b.y + b.height / 2 - a.y - a.height / 2];
}

function knockOut(trick) {
  const cancelled = all(".played > .cancelled", trick);
  for (const card of cancelled) {
    const twin = cancelled.find(
      (other) => other !== card && other.textContent === card.textContent,
    );
    const [x, y] = way(card, twin);
    const blow = `translate(${x * 0.3}px, ${y * 0.3}px) rotate(${x < 0 ? -14 : 14}deg)`;
    const frames = { transform: ["none", blow, "none"], offset: [0, 0.45, 1] };
    animate(card.parentElement, frames, { delay: KNOCK, duration: 300, easing: "ease-in" });
  }
  if (cancelled.length) emit("sound", ["cancel", (KNOCK + 130) / 1000]);
}

/** The trick's own score card comes from the stack, and the others from the pot. */
function fly(trick) {
  const loot = one(".loot", trick);
  const isShowdown = trick.dataset.number > 10;
  const setAside = isShowdown ? [] : all(".pot .card", trick).slice(-1);
  const cards = loot ? all(".card", loot) : setAside;
  for (const card of cards) {
    const from = one(card === cards[cards.length - 1] && !isShowdown ? ".deck" : ".pot", trick);
    const [x, y] = way(card, from);
    const start = `translate(${x}px, ${y}px) scale(${from.offsetWidth / card.offsetWidth})`;
    const timing = { delay: FLY, duration: FLIGHT, easing: "ease-in-out", fill: "backwards" };
    animate(card, { transform: [start, getComputedStyle(card).transform] }, timing);
  }
  const cheer = one(".moment", trick) ? "win" : "take";
  if (loot) emit("sound", [one(".stung", trick) ? "cancel" : cheer, (FLY + 100) / 1000]);
}

function showPoints(trick, colour, points) {
  const figure = one(`[data-points=${colour}]`, trick);
  if (!figure) return;
  const gain = points - read(figure);
  write(figure, points);
  const row = one(`[data-leader=${colour}]`, trick.parentElement);
  if (!row || !gain) return;
  write(one("b", row), read(one("b", row)) + gain);
  rank(row.parentElement);
}

function rank(list) {
  const total = (row) => read(one("b", row));
  const rows = all("tr", list).sort((a, b) => total(b) - total(a));
  for (const row of rows) {
    Object.assign(one("progress", row), { max: total(rows[0]) || 1, value: total(row) });
  }
  list.append(...rows);
}

function countUp(trick) {
  counting?.cancel();
  const seats = all("[data-has]", trick).map(({ id, dataset }) => ({
    colour: id.split("-")[1],
    points: Number(dataset.has),
    gain: Number(dataset.gain),
  }));
  const show = (share) => {
    for (const { colour, points, gain } of seats) {
      showPoints(trick, colour, points - Math.round(gain * (1 - share)));
    }
  };
  const winner = one(".loot", trick)?.closest(".place");
  const frames = { transform: ["none", "scale(1.25)", "none"] };
  const timing = { delay: FLY + FLIGHT / 2, duration: FLIGHT, fill: "both" };
  const count = winner && animate(one(".plate", winner), frames, timing);
  counting = count;
  if (!count) return show(1);
  const step = () => {
    if (counting !== count) return;
    show(count.effect.getComputedTiming().progress);
    if (count.playState !== "finished") requestAnimationFrame(step);
  };
  step();
}

function play() {
  for (const trick of all(".trick")) {
    const verdict = one(".verdict", trick);
    if (played.has(verdict) || one(".played .back, .rival", trick)) continue;
    played.add(verdict);
    emit("sound", ["turn"]);
    knockOut(trick);
    fly(trick);
    countUp(trick);
  }
}

onScreen(play);
