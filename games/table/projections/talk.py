"""Table talk, as far as one viewer may read it."""

from dataclasses import dataclass

from django.db.models import Min

from accounts import features
from accounts.models import User
from games.models import ChatMessage
from games.rules import MOST_TRICKS
from games.table.projections.player_view import PlayerView
from games.table.projections.players import names_at
from games.table.records import Table

SHOWN = 100  # lines


@dataclass(frozen=True)
class Voice:
    """What a table's screen needs to know about talk."""

    people: str  # each one's id and colour, by which a reaction finds its face
    may_speak: bool


@dataclass(frozen=True)
class Lines:
    lines: list[tuple[ChatMessage, str]]  # each with its author's name at this table
    next_at: int | None  # the place at which the next line shows
    muted: list[int]
    hides_strangers: bool = False


def voice(table: Table, user: User | None) -> Voice | None:
    match = table.match
    if not (match.talk and (match.in_lobby or len(table.people) + match.bench_size > 1)):
        return None
    people = " ".join(f"{seat.user_id}:{seat.colour}" for seat in table.people)
    return Voice(people, may_speak=table.is_in_company(user))


def place_of(table: Table, user: User, claimed: int | None) -> int:
    """How far the user has got, as in `PlayerView.place`.

    A page reports late, so a player's claim to be further is believed, up to their round's end.
    """
    view = PlayerView.of(table, user)
    furthest = view.round_number * MOST_TRICKS if view.seat else view.place
    return max(view.place, min(claimed or 0, furthest))


def lines(table: Table, user: User, place: int) -> Lines:
    muted = list(user.mutes.values_list("pk", flat=True))
    said = table.match.lines.filter(is_removed=False).exclude(author__in=muted)
    if on_the_bench := table.bench_place_of(user):
        # Anyone with the link can sit there, so they read only what was said since they came.
        said = said.filter(created_at__gte=on_the_bench.joined_at)
    if not (table.match.talk and table.match.lines_said and table.is_in_company(user)):
        return Lines([], None, muted)
    strangers = _strangers(table, user)
    said = said.exclude(author__in=strangers)
    reached = said.filter(place__lte=place) | said.filter(author=user)
    ahead = said.filter(place__gt=place).exclude(author=user)
    latest = list(reached.select_related("author").order_by("-pk")[:SHOWN])
    called = names_at(table, table.voices)
    signed = [(line, called[line.author]) for line in reversed(latest)]
    return Lines(signed, ahead.aggregate(at=Min("place"))["at"], muted, bool(strangers))


def _strangers(table: Table, user: User) -> list[User]:
    """Those who have written here, and whose lines the user has not asked to see."""
    if user.reads_strangers or not table.match.among_strangers:
        return []
    authors = User.objects.filter(pk__in=table.match.lines.values("author")).exclude(pk=user.pk)
    return [author for author in authors if not any(features.call("knows", user, author))]
