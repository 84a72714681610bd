// A club's television: takes the stage and the list of tables that the server pushes.

import { cookie, emit, on, one, onScreen } from "./page.js";
import { isOpen } from "./socket.js";

const stage = one("#table");
const featured = () => one("#tables [name=on]")?.value;

on("socket:tv", ({ detail }) => {
  if (detail.is_whole) emit("new-table");
  htmx.swap(stage, detail.markup, {
    swapStyle: detail.is_whole ? "innerHTML" : "none",
    settleDelay: 0,
  });
  emit("screen");
});

on("htmx:configRequest", ({ detail }) => {
  if (detail.elt === stage && isOpen()) detail.parameters.pushed = "";
});
// An answer about a table that has since gone off would bring it back.
on("htmx:beforeSwap", ({ detail }) => {
  const { elt, parameters } = detail.requestConfig;
  if (elt !== stage) return;
  // htmx's parameters are a proxy, for which `in` is always false.
  const isOvertaken = isOpen() && parameters.pushed === undefined;
  if (isOvertaken || parameters.on !== featured()) detail.shouldSwap = false;
});

// What is pushed was rendered for any television, whatever its own sound.
onScreen(() => one("#speaker")?.setAttribute("aria-pressed", cookie("sound") === "on"));
