// The line that says when the server cannot be reached.

import { on, one, say } from "./page.js";

const connection = one("#connection");
const trouble = { lost: false, unsent: false };

on("trouble", ({ detail }) => {
  Object.assign(trouble, detail);
  const { unsent, lost } = connection.dataset;
  say(connection, trouble.unsent ? unsent : trouble.lost ? lost : "");
  connection.toggleAttribute("data-is-lost", trouble.lost);
});
