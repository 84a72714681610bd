"""How a card is drawn. A round's partial holds over a hundred, so these are no templates."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.projections.results import Cell
from games.projections.tricks import Play

register = template.Library()

VISIBLE = 3


@register.filter
@cache
def numeral(number: int) -> SafeString:
    """Our own drawing, with the number as text beside it."""
    markup = '<i class="numeral" data-n="{0}"></i><span class="visually-hidden">{0}</span>'
    return format_html(markup, number)


@register.filter
@cache
def card(number: int, classes: str) -> SafeString:
    return format_html('<span class="card {}">{}</span>', classes, numeral(number))


@register.filter
def turned(play: Play) -> SafeString:
    return card(play.card or 0, f"{play.player.colour} {play.fate}")


@register.filter
def played(play: Play, trick_id: str) -> SafeString:
    """A seat's card on the felt, with the score cards that it has just won."""
    colour = play.player.colour
    if play.card is None:
        markup = '<span id="{}-{}" class="played"><span class="card back {}"></span></span>'
        return format_html(markup, trick_id, colour, colour)
    return format_html(
        '<span id="{}-{}" class="played" data-has="{}" data-gain="{}">{}{}</span>',
        trick_id,
        colour,
        play.points,
        sum(play.takes),
        turned(play),
        format_html('<span class="pile loot" aria-hidden="true">{}</span>', pile(play.takes))
        if play.takes
        else "",
    )


@register.filter
def all_played(plays: Iterable[Play], trick_id: str) -> SafeString:
    return _joined(played(play, trick_id) for play in plays)


@register.filter
def pile(score_cards: Sequence[int]) -> SafeString:
    """The last is on top. Of a high pile, only the top few can be seen."""
    return _joined(card(number, "score") for number in score_cards[-VISIBLE:])


@register.filter
@cache
def mixing(colour: str) -> SafeString:
    """The backs of a hand that is being sorted."""
    back = format_html('<i class="card back {}"></i>', colour)
    return format_html('<span class="mixing">{0}{0}{0}</span>', back)


@register.filter
def cells(row: Iterable[Cell], worth: int = 0) -> SafeString:
    """A row of a table of results. With its worth, it also shows gains and stand-ins."""
    return _joined(_cell(cell, worth if cell.fate == "won" else 0, bool(worth)) for cell in row)


@lru_cache(maxsize=2048)
def _cell(cell: Cell, gain: int, marks_stand_in: bool) -> SafeString:
    text = format_html("<s>{}</s>" if cell.fate == "cancelled" else "{}", cell.card)
    if cell.fate == "won":
        points = format_html(" <small>+{}</small>", gain) if gain else ""
        text = format_html('<b class="win {}">{}{}</b>', cell.colour, cell.card, points)
    return format_html("<td>{}{}</td>", text, "*" if marks_stand_in and cell.by_stand_in else "")


def _joined(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))
