"""Filters for the pieces in parts/players.html. Unlike includes, they fit into a translation."""

from collections.abc import Container, Iterable

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import isolated
from games.table.projections.players import Player
from games.templatetags.pieces import piece

register = template.Library()
register.filter(stringfilter(isolated))


@register.filter
def portrait(face: str, colour: str = "") -> SafeString:
    return piece("parts/players.html#face", face=face, colour=colour)


@register.filter
def face(player: Player) -> SafeString:
    return portrait(player.face, player.colour)


@register.filter
def named(person: Player | User) -> SafeString:
    """The whole name, which may wrap."""
    return piece("parts/players.html#whole", name=person.name)


@register.filter
def label(person: Player | User) -> SafeString:
    """The name on one line, cut where room runs out."""
    if not isinstance(person, Player):
        return piece("parts/players.html#label", name=person.name)
    ending = "" if person.is_you else person.ending
    own = person.colour if person.may_be_you and not person.is_you else ""
    return piece("parts/players.html#label", name=person.short_name, ending=ending, own=own)


@register.filter
def tag(person: Player | User) -> str:
    """What marks a bot or a guest. A member has none."""
    word = person.tag if isinstance(person, Player) else person.is_guest and _("guest")
    return piece("parts/players.html#tag", word=word) if word else ""


@register.filter
def person(someone: Player | User) -> SafeString:
    return mark_safe(f"{named(someone)} {tag(someone)}".rstrip())


@register.filter
def readiness(player: Player, done: Container[str]) -> str:
    """Classes to add. A bot or a stand-in keeps nobody waiting, and so is done from the start."""
    is_done = not player.is_awaited or player.colour in done
    return " done" * is_done + " away" * player.is_missing


@register.filter
def all_named(players: Iterable[Player]) -> SafeString:
    return mark_safe(", ".join(map(named, players)))


@register.filter
def all_labelled(players: Iterable[Player]) -> SafeString:
    return mark_safe(", ".join(map(label, players)))
