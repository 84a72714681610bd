"""Small pieces of markup that every screen repeats."""

from collections.abc import Iterable, Sized
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import segno
from django import template
from django.template import Context
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.projections.players import Player
from games.projections.results import Cell
from games.projections.tricks import Play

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
    return format_html(
        '<span class="who"><i class="chip {}"></i><span><bdi>{}</bdi>{}</span></span>',
        player.colour,
        player.name,
        _tag(player),
    )


@register.filter
def face(play: Play) -> SafeString:
    """A card in a trick, with its player. Every tap draws six, so this is not a template."""
    player = play.player
    return format_html(
        '<span class="label"><bdi class="name">{}</bdi></span> <span class="card {} {}">{}</span> '
        '<span class="facts" data-quiet>{} <b>{}</b> <span class="roomy">{}</span></span> ',
        player.short_name,
        player.colour,
        play.fate or ("space" if player.is_you else "back"),
        play.card or "",
        _tag(player),
        play.points,
        _("this round"),
    )


@register.filter
def cell(played: Cell, worth: int = 0) -> SafeString:
    """A card in a table of results, where there are sixty."""
    if played.fate == "won":
        gain = format_html(" <small>+{}</small>", worth) if worth else ""
        return format_html('<b class="win {}">{}{}</b>', played.colour, played.card, gain)
    return format_html("<s>{}</s>" if played.fate == "cancelled" else "{}", played.card)


@register.filter
def chips(scouted: Iterable[tuple[Player, int]]) -> SafeString:
    """What the others played in one slot. A hand has up to fifty."""
    return format_html_join(
        "",
        '<span class="chip {}"><span class="visually-hidden">{} </span>{}</span>',
        ((player.colour, player.name, card) for player, card in scouted),
    )


def _tag(player: Player) -> str:
    return format_html(' <small class="tag">{}</small>', player.tag) if player.tag else ""


@register.filter
def named(player: Player) -> SafeString:
    """A name inside a sentence, where a right-to-left one must not reorder its neighbours."""
    return format_html("<bdi>{}</bdi>", player.name)


@register.filter
def day(time: datetime, zone: str) -> SafeString:
    return _time(time, zone, "day", _("j M Y"))


@register.filter
def moment(time: datetime, zone: str) -> SafeString:
    """A time within the week."""
    return _time(time, zone, "moment", "D H:i")


def _time(time: datetime, zone: str, style: str, pattern: str) -> SafeString:
    """In the zone that the reader's browser has named, or else in UTC for dates.js to rewrite."""
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        time = time.astimezone(ZoneInfo(zone))
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        time.isoformat(timespec="seconds"),
        style,
        date_format(time, pattern),
    )


@register.filter
def spaced(code: str) -> SafeString:
    """In two halves for the eye. Copied, it is still one word."""
    return format_html("<span>{}</span><span>{}</span>", code[:3], code[3:])


@register.filter
def for_tab(codes: Sized) -> str:
    return f"({len(codes)}) " if codes else ""


@register.filter
def without(codes: Iterable[str], code: str) -> list[str]:
    return [other for other in codes if other != code]


@register.filter
@lru_cache(maxsize=64)
def qr(link: str) -> SafeString:
    svg = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, light="#fff")
    return mark_safe(svg)  # squares only: none of the link's text is in it
