"""Someone with a browser. They find things by the names that a screen reader would say."""

import re
import time
from contextlib import suppress
from functools import cached_property

from playwright.sync_api import Error, expect

SMALL_PHONE, PHONE, SIDEWAYS = (320, 568), (390, 844), (844, 390)
DESKTOP, TV = (1280, 800), (1920, 1080)
PATIENCE = 15  # seconds
PRESS_KEYS = """(first, keys) => {
    first.focus();
    for (const key of keys) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
}"""


def keys_for(order):
    """A digit puts that card in the slot."""
    return [key for card in order for key in (str(card % 10), "ArrowRight")]


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


class Person:
    def __init__(self, page):
        self.page, self.errors, self.heard = page, [], []
        page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._note_violation)
        page.on("dialog", lambda dialog: dialog.accept())

    def _hear(self, frame):
        self.heard.append(frame)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text or "htmx:oobError" in message.text:
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(path)
        return self

    @property
    def shared_link(self):
        return self.page.locator("[data-link]").text_content()

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def set_default_font(self, pixels):
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        root = "getComputedStyle(document.documentElement).fontSize"
        assert pixels == 16 or self.page.evaluate(root) == f"{pixels}px"

    def in_a_new_tab(self, path):
        return Person(self.page.context.new_page()).open(path)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def table(self, caption):
        return self.page.get_by_role("table", name=caption, exact=True)

    def press(self, name):
        self.button(name).or_(self.link(name)).first.click()

    def unfold(self, name):
        self.page.locator("summary").get_by_text(name, exact=True).click()

    def unfold_all(self):
        self.page.locator("details").evaluate_all("all => all.forEach((each) => each.open = true)")
        return self

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def sees(self, text):
        expect(
            self.page.locator("main, dialog, #connection, #notice")
            .get_by_text(text)
            .locator("visible=true")
            .first
        ).to_be_visible()

    @property
    def cards(self):
        return self.page.get_by_role("list", name="Your cards").get_by_role("button")

    def slot(self, number):
        return self.page.get_by_role("button", name=re.compile(f"^Slot {number}:"))

    @property
    def order(self):
        expect(self.cards).to_have_count(10)
        return [int(text) for text in self.cards.all_text_contents()]

    def has_order(self, order):
        expect(self.cards).to_have_text([str(card) for card in order])

    def sort(self, order):
        """The keys of `type_order` as events, all at once. Real ones cost a frame each."""
        self.slot(1).wait_for()
        self.page.wait_for_load_state()
        self.slot(1).evaluate(PRESS_KEYS, keys_for(order))

    def type_order(self, order):
        self.slot(1).focus()
        for key in keys_for(order):
            self.page.keyboard.press(key)

    def lock(self, order):
        self.sort(order)
        self.confirm()

    def pick(self, card):
        self.press(f"Card {card}")
        self.confirm()

    def confirm(self):
        """Press OK, and wait until the server has acknowledged it."""
        pulse = self.page.locator("#pulse")
        stage = pulse.get_attribute("data-stage")
        self.press("OK")
        expect(pulse).not_to_have_attribute("data-stage", stage)

    def tap(self, times):
        for _ in range(times):
            self.press("Reveal next")

    def until(self, condition):
        """Wait for something that no screen shows, while the page goes on."""
        give_up_at = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < give_up_at, "It never came true."
            self.page.wait_for_timeout(20)

    def hurry_until(self, condition):
        """As `until`, on a page whose clock is installed: its own timers are not waited for."""
        for _second in range(PATIENCE):
            if condition():
                return
            self.page.clock.run_for(1000)
        self.until(condition)

    def stop_the_clock(self):
        """The moment must lie ahead, and on a busy machine it may pass before it is named."""
        for _attempt in range(4):
            with suppress(Error):
                return self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000 + 1"))
        raise AssertionError("The page's clock would not stop.")

    def let_pass(self, seconds):
        """On a page whose clock stands. In steps, or it would give up on the answer to a ping."""
        self.page.evaluate("document.addEventListener('socket:pong', () => window.pinged = false)")
        self.meddle("window.pinged ||= text.includes('ping'); send(text)")
        for _step in range(seconds // 5):
            self.page.clock.run_for(5000)
            self.until(lambda: not self.page.evaluate("window.pinged"))

    def come_to_the_front(self):
        """As when a phone wakes, or a tab is chosen."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def block_sockets(self):
        """From the next page on."""
        self.page.route_web_socket("**/ws/**", lambda socket: socket.close())
        return self

    def is_connected(self):
        """Wait until the page's socket has answered, and the fetch that follows is over."""
        self.until(lambda: any('"pong"' in frame for frame in self.heard))
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        return self

    def meddle(self, script):
        """Put a script between this page and its socket. It gets `text`, and may `send` it."""
        self.page.evaluate(
            f"""() => {{
                const real = WebSocket.prototype.send;
                WebSocket.prototype.send = function (text) {{
                    const send = real.bind(this);
                    {script}
                }};
            }}"""
        )

    def lose_drafts(self):
        self.page.route("**/draft/", lambda route: route.abort())
        self.meddle("if (!text.includes('draft')) send(text)")

    def sign_up(self, name, password="correct horse"):
        self.fill("Username", name)
        self.fill("Password", password)
        self.button("Sign up").click()

    def rival(self, name):
        return self.page.locator(".rival").filter(has_text=name)

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def aim_at(self, name):
        """Where a button is, once it takes taps. Playwright's own wait would scroll the page."""
        expect(self.button(name)).to_have_css("pointer-events", "auto")
        return self.centre(self.button(name))

    def touch(self, *points):
        """One finger along the points, as real touch events."""
        screen = self.devtools
        for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(points), points, strict=False):
            screen.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
