"""Someone at an engine. They find things by name, and touch them only with a real pointer."""

import os
import re
import time
from itertools import count
from pathlib import Path

from tests.game import client_of

PATIENCE, BETWEEN_LOOKS = 30, 0.1  # seconds

# Every question to the page starts with these, so that both engines look in the same way.
LOOKING = """
    const one = (selector) => document.querySelector(selector);
    const text = (element) => element?.textContent.replace(/\\s+/g, " ").trim() ?? "";
    const isShown = (element) => Boolean(element?.getClientRects().length);
    const nameOf = (element) =>
      element.getAttribute("aria-label") ??
      text(document.getElementById(element.getAttribute("aria-labelledby")) ?? element);
    const named = (selector, name) =>
      [...document.querySelectorAll(selector)].find((it) => isShown(it) && nameOf(it) === name);
    const cards = () =>
      [...(named("ol, ul, [role=list]", "Your cards")?.querySelectorAll("button") ?? [])];

    // Nothing while a pointer would miss it, as it does a button that has only just appeared.
    function centre(element) {
      if (!isShown(element) || element.disabled) return null;
      element.scrollIntoView({ block: "nearest", behavior: "instant" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const point = [Math.round(x + width / 2), Math.round(y + height / 2)];
      return element.contains(document.elementFromPoint(...point)) ? point : null;
    }
"""
IS_STILL = """document.getAnimations().every(
    (each) => each.playState !== "running" || each.effect.getComputedTiming().endTime > 3000
)"""


class Person:
    def __init__(self, engine, site):
        self.engine, self._site, self._steps = engine, site, count(1)

    def sign_in(self, user):
        """From any page of the site."""
        session = client_of(user).cookies["sessionid"].value
        self.engine.run("document.cookie = arguments[0]", f"sessionid={session}; path=/")

    def open(self, path):
        self.engine.open(self._site + path)

    def reload(self):
        self.engine.run("window.isOld = true")
        self.engine.reload()
        self.finds("!window.isOld")

    def ask(self, expression, *arguments):
        return self.engine.run(f"{LOOKING} return {expression};", *arguments)

    def until(self, condition, what):
        give_up_at = time.monotonic() + PATIENCE
        while not (answer := condition()):
            if time.monotonic() > give_up_at:
                self._save_picture("stuck")
                page = self.ask("document.body.innerText")
                raise AssertionError(f"Never came: {what}\n{self.errors}\n{page}")
            time.sleep(BETWEEN_LOOKS)
        return answer

    def finds(self, expression, *arguments):
        return self.until(lambda: self.ask(expression, *arguments), f"{expression} {arguments}")

    def sees(self, selector):
        self.finds("isShown(one(arguments[0]))", selector)

    def no_longer_sees(self, selector):
        self.finds("!isShown(one(arguments[0]))", selector)

    def sees_heading(self, words):
        self.finds("text(one('#heading')).includes(arguments[0])", words)

    def sees_table(self, caption):
        self.finds(
            "[...document.querySelectorAll('table')]"
            ".some((table) => isShown(table) && text(table.caption) === arguments[0])",
            caption,
        )

    @property
    def errors(self):
        assert self.ask("'overheard' in window"), "The witness is not in the page."
        return self.ask("JSON.parse(sessionStorage.errors ?? '[]')")

    def hears(self, message_type):
        """By socket, since the page was last loaded."""
        self.finds("window.overheard.includes(arguments[0])", message_type)

    @property
    def order(self):
        labels = self.finds("cards().length === 10 && cards().map(nameOf)")
        return [int(re.fullmatch(r"Slot \d+: card (\d+)", label)[1]) for label in labels]

    def has_order(self, order):
        self.until(lambda: self.order == order, f"the order {order}")

    def press(self, name):
        self.engine.stroke(self._aim("named('button, a', arguments[0])", name))

    def click(self, selector):
        self.engine.stroke(self._aim("one(arguments[0])", selector))

    def drag(self, from_slot, to_slot):
        start, end = (self._aim("cards()[arguments[0]]", slot - 1) for slot in (from_slot, to_slot))
        halfway = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        self.engine.stroke(start, halfway, end)

    def picture(self, step):
        if os.environ.get("ENGINE_PICTURES"):
            self.finds(IS_STILL)
            self._save_picture(step)

    def _aim(self, element, argument):
        """Not while things slide into place, or it would be elsewhere when the pointer arrives."""
        return self.finds(f"{IS_STILL} && centre({element})", argument)

    def _save_picture(self, step):
        if folder := os.environ.get("ENGINE_PICTURES"):
            name = f"{type(self.engine).__name__.lower()}-{next(self._steps):02}-{step}.png"
            Path(folder).mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(self.engine.picture())
