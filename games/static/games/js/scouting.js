// One rival's last order under the hand, with a mark where the player's card would cancel theirs.

import { all, delegate, keep, on, one, onScreen, recall, remember } from "./page.js";

const key = () => `scouted:${one("#table").dataset.fetch}`;
let chosen;

function show() {
  const rivals = all("[data-scout]");
  chosen ??= rivals.length ? recall(key()) : null;
  const rival =
    one(`[data-scout=${chosen}]`) ?? one("[data-scout][aria-pressed=true]") ?? one("[data-second]");
  if (!rival) return;
  for (const each of rivals) each.setAttribute("aria-pressed", each === rival);
  one("#studied .name").replaceWith(one(".name", rival).cloneNode(true));
  const cards = rival.dataset.cards.split(",");
  all(".scouted").forEach((chip, slot) => {
    chip.className = `scouted ${rival.dataset.scout}`;
    one("b", chip).textContent = cards[slot];
    const own = one(".card", chip.parentElement);
    chip.parentElement.classList.toggle("cancels", own.value === cards[slot]);
  });
}

delegate("click", "[data-scout]", ({ dataset }) => {
  if (document.body.matches(".scouting-off")) return one("#all-orders").click();
  chosen = dataset.scout;
  one("#habit").replaceChildren(); // the last rival's, until this one's arrives
  keep(key(), chosen);
  show();
});

delegate("change", "#scouting", ({ checked }) => {
  remember("scouting", checked ? "on" : "off");
  document.body.classList.toggle("scouting-off", !checked);
});

on("laid", show);
onScreen(show);
