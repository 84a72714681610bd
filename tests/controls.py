"""The controls that a page shows before anything on it is opened."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

CALM = 22  # "about twenty"
EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


@dataclass
class Element:
    tag: str
    has: dict
    text: list = field(default_factory=list)

    @property
    def name(self):
        said = " ".join("".join(self.text).split())
        return self.has.get("aria-label") or said or self.has.get("name", "")

    @property
    def is_control(self):
        if self.tag == "input":
            return self.has.get("type") != "hidden"
        return self.tag in ("button", "select", "summary", "textarea") or (
            self.tag == "a" and "href" in self.has
        )

    @property
    def is_main(self):
        """Drawn in gold, even if it only stands for its row's link."""
        return {"button", "primary"} <= set(self.has.get("class", "").split())

    def hides(self, child):
        if self.tag in ("details", "dialog") and "open" not in self.has:
            return child.tag != "summary"
        return self.tag == "template" or "hidden" in self.has or "popover" in self.has


class _Shown(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(response.text)

    def handle_starttag(self, tag, pairs):
        element = Element(tag, dict(pairs))
        line = [*self._open, element]
        if "hidden" not in element.has and not any(map(Element.hides, line, line[1:])):
            self.elements.append(element)
        if tag not in EMPTY:
            self._open.append(element)

    def handle_endtag(self, tag):
        if self._open and self._open[-1].tag == tag:
            self._open.pop()

    def handle_data(self, data):
        for element in self._open:
            element.text.append(data)


def controls(response):
    """Their names, the frame's included. Each radio button counts, and so does a summary."""
    return [each.name for each in _Shown(response).elements if each.is_control]


def main_buttons(response):
    return [each.name for each in _Shown(response).elements if each.is_main]
