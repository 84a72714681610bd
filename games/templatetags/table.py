"""Small pieces of markup that many screens repeat."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.template import Context
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts import zones
from games.models import Match
from games.projections.inbox import most_urgent

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: Context, name: str) -> SafeString:
    """Attributes of a region that is kept current while the rest of the screen stays."""
    return format_html('id="{}" hx-swap-oob="true"' if context.get("oob") else 'id="{}"', name)


@register.simple_tag
def posts(here: str, action: str) -> SafeString:
    """Attributes of a form that acts on the table, with or without scripts."""
    return format_html('method="post" action="{0}{1}/" hx-post="{0}{1}/"', here, action)


@register.simple_tag
def sends(here: str, action: str) -> SafeString:
    """The same for a button that sends its form elsewhere."""
    return format_html('formaction="{0}{1}/" hx-post="{0}{1}/"', here, action)


@register.filter
def day(time: datetime, zone: str) -> SafeString:
    place = zones.named(zone)
    days_ago = (timezone.localdate(timezone=place) - timezone.localdate(time, place)).days
    word = {0: _("Today"), 1: _("Yesterday")}.get(days_ago, "")
    return _time(time, zone, "day", _("j M Y"), word)


@register.filter
def moment(time: datetime, zone: str) -> SafeString:
    """A time within the week."""
    return _time(time, zone, "moment", "D H:i")


def _time(time: datetime, zone: str, style: str, pattern: str, word: str = "") -> SafeString:
    """In the zone that the reader's browser has named, or else in UTC for dates.js to rewrite."""
    time = time.astimezone(zones.named(zone))
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        time.isoformat(timespec="seconds"),
        style,
        word or date_format(time, pattern),
    )


@register.filter
def spaced(code: str) -> SafeString:
    """In two halves for the eye. Copied, it is still one word."""
    half = len(code) // 2
    return format_html("<span>{}</span><span>{}</span>", code[:half], code[half:])


@register.filter
def without(match_ids: Iterable[int], match: Match) -> list[int]:
    return [other for other in match_ids if other != match.pk]


register.filter(most_urgent)


@register.filter
@lru_cache(maxsize=64)
def qr(link: str) -> SafeString:
    svg = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    return mark_safe(svg)  # squares only: none of the link's text is in it
