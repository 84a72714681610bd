// A resolved round lies inert in the page, with the screens that follow it. This brings them out.

import { localise } from "./dates.js";
import { lay } from "./hand.js";
import { all, emit, one, siteName } from "./page.js";
import { onRound } from "./room.js";
import { isFor, ownCopy, ownSeat } from "./seat.js";

const pulse = () => one("#pulse").dataset;
const hintsShown = new Set();

/** Each element replaces the one that has its id. Returns the hint that it has taught, if any. */
export function layOut(template, { withHint = true } = {}) {
  const copy = ownCopy(template);
  const hint = one("[data-hint]", copy);
  const name = hint?.dataset.hint;
  const teaches = name && withHint && !hintsShown.has(name) && !pulse().hints.includes(name);
  if (teaches) hintsShown.add(name);
  else hint?.remove();
  localise(copy);
  for (const part of [...copy.children]) {
    const old = part.matches(".screen") ? one("#table > .screen") : one(`#${part.id}`);
    old?.replaceWith(part);
    if (old) htmx.process(part);
  }
  pulse().place = template.dataset.place;
  return teaches ? name : "";
}

/** False if the page does not hold that step of that round. */
export function showScene(step, round) {
  const scenes = all(`#round [data-stage^="${step}-${round}-"]`);
  const scene = scenes.find(({ dataset }) => isFor(dataset.for));
  const hand = one(`#next-hand[data-round="${round}"]`);
  const needsHand = step === "sort" && ownSeat();
  if (!scene || (needsHand && !hand)) return false;
  layOut(scene);
  const { stage, revealed, title } = scene.dataset;
  Object.assign(pulse(), { stage, round, revealed, time: 0 });
  if (needsHand) lay(hand.dataset.cards.split(","));
  const waiting = Number(pulse().elsewhere) + Boolean(ownSeat());
  document.title = `${waiting ? `(${waiting}) ` : ""}${title} · ${siteName()}`;
  return true;
}

onRound(({ follows, markup, left, heardAt }) => {
  // A player who has not locked was played for, and has to be told more than this.
  if (pulse().stage !== (ownSeat() ? `${follows}-locked` : follows)) return false;
  one("#round").innerHTML = markup;
  emit("deadline", heardAt + left);
  return showScene("reveal", pulse().round);
});
