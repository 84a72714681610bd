"""What a table's page shows, as far as its scripts and its player need to know."""

import html
import json
import re
from dataclasses import dataclass, replace
from typing import Any

from games.rules import TRICKS

News = dict[str, Any]

PULSE = re.compile(r'<div id="pulse"[^>]*>')
TRICK = re.compile(r'<div id="trick"[^>]*>')
ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


@dataclass(frozen=True)
class Screen:
    stage: str  # such as "sort-17-3-0-locked": name, seat, round, tricks played
    colour: str
    news: News
    trick: int = 0  # the one that lies face up

    @classmethod
    def read(cls, markup: str) -> "Screen":
        pulse, trick = _attributes(PULSE, markup), _attributes(TRICK, markup)
        news = json.loads(pulse["data-news"])
        return cls(pulse["data-stage"], pulse["data-seat"], news, int(trick.get("data-number", 0)))

    def patched(self, markup: str) -> "Screen":
        """The screen after an answer that swaps single regions."""
        screen = replace(self.read(markup), trick=self.trick) if PULSE.search(markup) else self
        trick = _attributes(TRICK, markup)
        return (
            replace(screen, trick=int(trick["data-number"])) if "hx-swap-oob" in trick else screen
        )

    @property
    def name(self) -> str:
        return self.stage.split("-")[0]

    @property
    def seat(self) -> int:
        return int(self.stage.split("-")[1])

    @property
    def round(self) -> int:
        return int(self.stage.split("-")[2])

    @property
    def open_trick(self) -> int:
        """The first trick that the cards being chosen are for."""
        return int(self.stage.split("-")[3]) + 1

    @property
    def showdown(self) -> int:
        return max(self.open_trick - TRICKS, 0)

    @property
    def is_locked(self) -> bool:
        return self.stage.endswith("-locked")


def _attributes(element: re.Pattern[str], markup: str) -> dict[str, str]:
    tag = element.search(markup)
    return {name: html.unescape(text) for name, text in ATTRIBUTE.findall(tag[0] if tag else "")}
