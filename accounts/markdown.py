"""The owner's Markdown. It can hold no HTML, no script, and no picture that would track readers."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SAFE_ADDRESS = re.compile(r"https?://|mailto:|tel:|/", re.IGNORECASE)
# Addresses as people type them, which a browser would take for paths on this site.
MAILBOX = re.compile(r"[^:/@]+@[^:/@]+")
HOST = re.compile(r"(?:[\w-]+\.)+[^\W\d]{2,}(?:[/?#].*)?")


@lru_cache(maxsize=32)
def render(source: str) -> SafeString:
    parser = _parser()
    tokens = parser.parse(source)
    # The page has its own first heading, and a screen reader expects no level to be skipped.
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    levels = sorted({token.tag for token in headings})
    for token in headings:
        token.tag = f"h{min(levels.index(token.tag) + 2, 6)}"
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # late, since many sites have written nothing

    class Parser(MarkdownIt):
        def normalizeLink(self, url: str) -> str:  # noqa: N802  # the library's name
            return super().normalizeLink(_completed(url))

        def validateLink(self, url: str) -> bool:  # noqa: N802
            return SAFE_ADDRESS.match(url) is not None

    # A postal address keeps its lines, and pasted text that is indented is no program.
    return Parser("commonmark", {"html": False, "breaks": True}).disable(["image", "code"])


def _completed(address: str) -> str:
    if MAILBOX.fullmatch(address):
        return f"mailto:{address}"
    return f"https://{address}" if HOST.fullmatch(address) else address
