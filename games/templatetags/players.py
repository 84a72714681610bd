"""How a player is drawn. A table draws dozens of these, so they are no templates."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.history.rivalries import Rivalry
from games.models import Level
from games.projections.labels import WIDE, shortened
from games.projections.players import Player
from games.projections.series import Score
from games.projections.tricks import ShownTrick

register = template.Library()


@register.simple_tag
@cache
def faces_url() -> str:
    return static("games/img/faces.svg")


@register.filter
@cache
def portrait(face: str, colour: str = "") -> SafeString:
    """With a colour it is a seat's, and carries that colour's symbol."""
    return format_html(
        '<span class="face {}"><svg aria-hidden="true"><use href="{}#{}"/></svg></span>',
        colour and f"seated {colour}",
        faces_url(),
        face,
    )


@register.filter
def face(player: Player) -> SafeString:
    return portrait(player.face, player.colour)


@register.filter
def named(player: Player) -> SafeString:
    """A whole name. A right-to-left one must not reorder its neighbours."""
    return format_html('<bdi translate="no">{}</bdi>', player.name)


@register.filter
def label(player: Player) -> SafeString:
    """A name where room is short. A screen reader gets all of it."""
    if player.is_you:
        return format_html('<span class="name">{}</span>', player.short_name)
    return _label(player.name, *player.labels)


@lru_cache(maxsize=512)
def _label(name: str, narrow: str, wide: str) -> SafeString:
    if narrow == name:
        return format_html('<bdi class="name" translate="no">{}</bdi>', name)
    return format_html(
        '<bdi class="name" translate="no"><span class="visually-hidden">{}</span>'
        '<span class="narrow" aria-hidden="true">{}</span>'
        '<span class="wide" aria-hidden="true">{}</span></bdi>',
        name,
        narrow,
        wide,
    )


@register.filter
def tag(player: Player) -> str:
    """What marks a bot or a guest."""
    return format_html('<small class="tag">{}</small>', player.tag) if player.tag else ""


@register.filter
def who(player: Player) -> SafeString:
    markup = '<span class="who">{}<span>{} {}</span></span>'
    return format_html(markup, face(player), named(player), tag(player))


@register.filter
def all_named(players: Iterable[Player]) -> SafeString:
    return format_html_join(", ", "{}", ((named(player),) for player in players))


@register.filter
def brief(name: str) -> str:
    return shortened((name,), WIDE)[0]


@register.filter
def verdict(shown: ShownTrick) -> str:
    if shown.trick is None or shown.winner is None:
        return _("Nobody wins.")
    points = shown.trick.worth
    if shown.winner.is_you:
        return ngettext("You take %(n)d point.", "You take %(n)d points.", points) % {"n": points}
    sentence = ngettext("{name} takes {n} point.", "{name} takes {n} points.", points)
    return format_html(sentence, name=label(shown.winner), n=points)


@register.simple_tag
def readiness(player: Player, done: Collection[str], *classes: str) -> SafeString:
    """Attributes of an element that shows whether a player has locked. Pushes keep it current."""
    # A bot or a stand-in never keeps anyone waiting, so it counts as done from the start.
    states = {
        "done": not player.is_awaited or player.colour in done,
        "away": player.is_away or player.is_invited,
    }
    names = " ".join([*classes, *(name for name, applies in states.items() if applies)])
    if not player.is_awaited:
        return format_html('class="{}"', names)
    ready = _("%(name)s is ready.") % {"name": player.name}
    return format_html('class="{}" data-colour="{}" data-ready="{}"', names, player.colour, ready)


@register.filter
def series_score(score: Score | None) -> str:
    if not score:
        return ""
    if score.wins == score.against:
        sentence = _("Level at {wins} to {against}")
    elif score.leader.is_you:
        sentence = _("You lead {wins} to {against}")
    else:
        sentence = _("{name} leads {wins} to {against}")
    return format_html(sentence, name=label(score.leader), wins=score.wins, against=score.against)


@register.filter
def record(rivalry: Rivalry) -> str:
    if not rivalry.matches:
        return _("You have not met yet")
    if rivalry.ahead == rivalry.behind:
        sentence = _("Level at {wins} to {against}")
    elif rivalry.ahead > rivalry.behind:
        sentence = _("You lead {wins} to {against}")
    else:
        sentence = _("You trail {wins} to {against}")
    return sentence.format(wins=rivalry.ahead, against=rivalry.behind)


@register.filter
def heads(people: Iterable[Player | User | str]) -> SafeString:
    """Faces that lie over one another, where the names are given beside them."""
    faces = ((portrait(each if isinstance(each, str) else each.face),) for each in people)
    return format_html('<span class="heads">{}</span>', format_html_join("", "{}", faces))


@register.filter
def all_labelled(players: Iterable[Player]) -> SafeString:
    return format_html_join(", ", "{}", ((label(player),) for player in players))


@register.filter
def person(user: User) -> SafeString:
    """Someone away from any table, where a guest is still marked as one."""
    mark = format_html(' <small class="tag">{}</small>', _("guest")) if user.is_guest else ""
    return format_html('<bdi translate="no">{}</bdi>{}', user.name, mark)


@register.filter
def level_name(level: Level) -> str:
    return str(level.label)
