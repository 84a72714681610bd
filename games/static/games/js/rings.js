// Calls a player who waits at an open table, once for each thing that there is to tell.

import { emit, one, onScreen } from "./page.js";

let rang;
onScreen(() => {
  const news = one("[data-rings]")?.dataset.rings ?? "";
  if (news && rang !== undefined && news !== rang) emit("call");
  rang = news;
});
