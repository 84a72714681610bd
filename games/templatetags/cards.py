"""Filters for the pieces in parts/cards.html."""

from collections.abc import Sequence

from django import template
from django.utils.safestring import SafeString

from games.table.projections.results import Cell
from games.templatetags.pieces import piece

register = template.Library()


@register.filter
def numeral(number: int) -> SafeString:
    return piece("parts/cards.html#numeral", number=number)


@register.filter
def card(number: int, classes: str) -> SafeString:
    return piece("parts/cards.html#card", number=number, classes=classes)


@register.filter
def coin(worth: int) -> SafeString:
    return piece("parts/cards.html#coin", worth=worth)


@register.filter
def pile(score_cards: Sequence[int]) -> SafeString:
    """The top three, which are all that can be seen. The last is on top."""
    return piece("parts/cards.html#pile", numbers=tuple(score_cards[-3:]))


@register.filter
def cell(played: Cell, worth: int | None = None) -> SafeString:
    """A card in a table of results. Given the trick's worth, it also marks gains and stand-ins."""
    gain = worth if played.fate == "won" else None
    is_starred = worth is not None and played.by_stand_in
    return piece("parts/cards.html#cell", cell=played, gain=gain, is_starred=is_starred)
