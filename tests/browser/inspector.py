"""Someone who looks for what is wrong with a screen, in a browser that serves many tests."""

from pathlib import Path
from typing import NamedTuple

from axe_playwright_python.sync_playwright import Axe

from tests.browser.person import Person, resize
from tests.game import client_of

USUAL_FONT = 16
BARE_PAGE = "/healthz"  # the site's own, with no script
LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text().partition("\n")[2].rstrip(";\n")
OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)]
    .filter((part) => {
        const box = part.getBoundingClientRect();
        const screen = (part.closest(".screen") ?? document.body).getBoundingClientRect();
        return box.top < screen.top - 1 || box.bottom > screen.bottom + 1;
    }).map((part) => ["out of sight", part.className.baseVal ?? part.className])"""
SCROLLS = """() => [...document.querySelectorAll("html, .screen")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1).map(() => ["scrolls", ""])"""
# axe cannot judge text on a gradient, so it gets each where that is brightest.
AXE_FAULTS = """async () => {
    if (!window.axe) loadAxe();
    const plain = new CSSStyleSheet();
    plain.replaceSync(`body, dialog { background: var(--night-lit) !important }
        .on-felt { background: var(--felt-lit) !important }`);
    document.adoptedStyleSheets = [plain];
    const { violations } = await axe.run({
        runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
        resultTypes: ["violations"],
    });
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 90)]));
}"""


class View(NamedTuple):
    """A window's size, and the browser's default font."""

    size: tuple[int, int]
    font: int = USUAL_FONT


class Inspector(Person):
    def __init__(self, page):
        super().__init__(page)
        self.view = View(tuple(page.viewport_size.values()))
        # So Chromium gets and compiles axe's half a megabyte once, and not for each document.
        page.add_init_script(f"window.loadAxe = () => {{ {Axe().axe_script}\n}}")
        self.open(BARE_PAGE)

    def sign_in(self, user):
        self.forget_everything()
        session = client_of(user).cookies["sessionid"].value
        cookie = {"name": "sessionid", "value": session, "url": self.page.url}
        self.page.context.add_cookies([cookie])
        return self

    def forget_everything(self):
        """The page goes first, or it could store something again."""
        if not self.page.url.endswith(BARE_PAGE):
            self.open(BARE_PAGE).page.evaluate("localStorage.clear(); sessionStorage.clear()")
        self.page.context.clear_cookies()
        self.heard.clear()

    def take(self, view):
        if view.size != self.view.size:
            resize(self.page, *view.size)
        if view.font != self.view.font:
            self.set_default_font(view.font)
        self.view = view
        return self

    def has(self, selector):
        return self.page.evaluate("(it) => Boolean(document.querySelector(it))", selector)

    def layout_faults(self):
        return self.page.evaluate(LAYOUT_FAULTS)

    def out_of_view(self, selector):
        return self.page.evaluate(OUT_OF_VIEW, selector)

    def scrolling(self):
        return self.page.evaluate(SCROLLS)

    def axe_faults(self):
        return self.page.evaluate(AXE_FAULTS)
