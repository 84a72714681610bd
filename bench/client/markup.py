"""Attributes, read without parsing the page around them."""

import html
import re
from collections.abc import Iterator

ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')


def tags(markup: str, marker: str) -> Iterator[dict[str, str]]:
    """The attributes of each tag that has one starting like `marker`, in any order or layout."""
    at = 0
    while (at := markup.find(marker, at + 1)) != -1:
        if markup[at - 1].isspace():
            found = ATTRIBUTE.findall(markup, markup.rfind("<", 0, at), markup.find(">", at))
            yield {name: html.unescape(text) for name, text in found}


def tag(markup: str, marker: str) -> dict[str, str]:
    return next(tags(markup, marker), {})
