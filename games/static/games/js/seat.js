// A round's markup is the same for everyone. This makes a copy of it the viewer's own.

import { all, one } from "./page.js";

export const ownSeat = () => one("#pulse").dataset.seat;

/** `audience` is a colour, or a kind of viewer. */
export const isFor = (audience) =>
  ["everyone", ownSeat(), ownSeat() ? "players" : "watchers"].includes(audience);

/** Turns the felt, so that the viewer sits at the bottom. */
function sitDown(copy) {
  const places = all(".place", copy);
  const own = places.findIndex((place) => place.dataset.seat === ownSeat());
  if (own < 0) return;
  const spots = places.map((place) => place.dataset.spot);
  [...places.slice(own + 1), ...places.slice(0, own + 1)].forEach((place, index) => {
    place.className = `place ${spots[index]}`;
    place.parentElement.append(place);
  });
  one(".tag", places[own])?.remove();
  one(".watching", copy).classList.replace("watching", "revealing");
}

export function ownCopy(template) {
  const copy = document.importNode(template.content, true);
  for (const part of all("[data-for]", copy)) if (!isFor(part.dataset.for)) part.remove();
  if (!ownSeat()) return copy;
  for (const part of all(`[data-not-for=${ownSeat()}]`, copy)) part.remove();
  for (const name of all(`[data-name-of=${ownSeat()}]`, copy)) {
    Object.assign(name, { className: "name", textContent: template.dataset.you });
  }
  one("[data-own-colour]", copy)?.classList.add(ownSeat());
  sitDown(copy);
  return copy;
}
