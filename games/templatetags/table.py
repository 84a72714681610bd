"""Small pieces of markup that every screen repeats."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.template import Context
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.projections.players import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: Context, name: str) -> SafeString:
    """Attributes of a region that is kept current while the rest of the screen stays."""
    return format_html('id="{}" hx-swap-oob="true"' if context.get("oob") else 'id="{}"', name)


@register.simple_tag
def posts(here: str, action: str) -> SafeString:
    """Attributes of a form that acts on the table, with or without scripts."""
    return format_html('method="post" action="{0}{1}/" hx-post="{0}{1}/"', here, action)


@register.filter
def who(player: Player) -> SafeString:
    """Symbol, name, and the tag that marks a bot or a guest."""
    tag = format_html(' <small class="tag">{}</small>', player.tag) if player.tag else ""
    return format_html(
        '<span class="who"><i class="chip {}"></i><span><bdi>{}</bdi>{}</span></span>',
        player.colour,
        player.name,
        tag,
    )


@register.filter
def named(player: Player) -> SafeString:
    """A name inside a sentence, where a right-to-left one must not reorder its neighbours."""
    return format_html("<bdi>{}</bdi>", player.name)


@register.filter
def when(moment: datetime, style: str = "date") -> SafeString:
    """A date that the browser rewrites in the reader's time zone."""
    text = date_format(moment, "SHORT_DATE_FORMAT" if style == "date" else "SHORT_DATETIME_FORMAT")
    return format_html(
        '<time datetime="{}" data-local="{}">{}</time>', moment.isoformat(), style, text
    )


@register.filter
def spaced(code: str) -> SafeString:
    """In two halves for the eye. Copied, it is still one word."""
    return format_html("<span>{}</span><span>{}</span>", code[:3], code[3:])


@register.filter
def without(codes: Iterable[str], code: str) -> list[str]:
    return [other for other in codes if other != code]


@register.filter
@lru_cache(maxsize=64)
def qr(link: str) -> SafeString:
    svg = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    return mark_safe(svg)  # squares only: none of the link's text is in it
