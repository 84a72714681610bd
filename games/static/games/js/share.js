import { all, delegate, one, onScreen } from "./page.js";
import { tell } from "./requests.js";

const linkBeside = (button) => one("input", button.parentElement);

delegate("click", "[data-copy]", async (button) => {
  const link = linkBeside(button);
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
  } catch {
    // A laptop at a party speaks plain HTTP, where browsers offer only the old way.
    if (!document.execCommand("copy")) return;
  }
  if (button.closest("dialog")) button.textContent = button.dataset.copy;
  else tell(button.dataset.copy);
});

delegate("click", "[data-share]", (button) => {
  navigator.share({ title: "YooLoo", url: linkBeside(button).value }).catch(() => {});
});

onScreen(() => all("[data-share]").forEach((button) => (button.hidden = !navigator.share)));
