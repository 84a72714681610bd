"""The site's own words: its name, a notice and the legal pages.

Each process holds them in memory, so they cost a request no query, and an error page has them
while the database is down. A background job calls `refresh`.
"""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts import markdown
from accounts.models import SiteText
from accounts.names import isolated

Kind = SiteText.Kind

DEFAULT_NAME = "YooLoo"
LEGAL_PAGES = (Kind.IMPRINT, Kind.PRIVACY, Kind.CONDUCT)  # each is also its route's name

_texts: dict[tuple[str, str], str] = {}  # by kind and language


@dataclass(frozen=True)
class Text:
    source: str
    language: str

    @property
    def markup(self) -> SafeString:
        return markdown.render(self.source)


def refresh() -> None:
    global _texts
    _texts = {(row.kind, row.language): row.text for row in SiteText.objects.all()}


def write(kind: str, source: str, language: str = "") -> None:
    """An empty text takes the old one away."""
    if source:
        SiteText.objects.update_or_create(kind=kind, language=language, defaults={"text": source})
    else:
        SiteText.objects.filter(kind=kind, language=language).delete()
    transaction.on_commit(refresh)


def name() -> str:
    return isolated(_texts.get((Kind.NAME, ""), DEFAULT_NAME))


def with_own_name(title: str) -> str:
    """For a title that is read outside the site, and says nothing of where it comes from."""
    return title if name() == DEFAULT_NAME else f"{title} · {name()}"


def text(kind: str) -> Text | None:
    """In the reader's language, or else in one in which it is written."""
    for language in (get_language() or "", *dict(settings.LANGUAGES)):
        if source := _texts.get((kind, language)):
            return Text(source, language)
    return None
