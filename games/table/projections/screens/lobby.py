"""A table before the first deal."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple, Self

from django.db.models import Q

from accounts.models import User
from games.models import Colour, Level, Seat
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.screens.base import StageScreen
from games.table.records import Table

RECENT_MATCHES = 10
SUGGESTIONS = 8


class ColourChoice(NamedTuple):
    value: str
    label: str
    is_open: bool  # the viewer can have it


def colour_choices(open_to_you: Collection[str]) -> list[ColourChoice]:
    return [ColourChoice(each, str(label), each in open_to_you) for each, label in Colour.choices]


@dataclass(frozen=True)
class Lobby(StageScreen):
    template = "table/stages/lobby.html"
    colours: list[ColourChoice]
    free_seats: range
    missing: int
    could_duel: bool
    could_end_duel: bool
    levels: list[tuple[str, str]]
    host: Player | None
    company: bool  # whether anyone else is here
    want_a_bot: list[Player]

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        return cls(
            colours=colour_choices(table.free_colours),
            free_seats=range(table.free_seats),
            missing=max(table.match.ruleset.fewest_seats - len(table.seats), 0),
            could_duel=table.could_duel,
            could_end_duel=table.is_duel and not table.has_locked_besides(table.host),
            levels=[(value, str(label)) for value, label in Level.choices],
            host=next((player for player in view.players if player.is_host), None),
            company=any(seat is not view.seat for seat in table.present),
            want_a_bot=[view.player(seat) for seat in table.present if seat.ready_at],
        )


class TvLobby(Lobby):
    template = "table/stages/tv_lobby.html"


def companions(table: Table, user: User) -> list[User]:
    """The people that the user last played with, and who are not at this table."""
    played = user.seats.exclude(colour="").exclude(match=table.match).order_by("-match_id")
    recent = list(played.values_list("match_id", flat=True)[:RECENT_MATCHES])
    here = [seat.user_id for seat in table.seats + table.former if seat.user_id]
    seats = Seat.objects.filter(match_id__in=recent, user__is_active=True).exclude(colour="")
    unwelcome = Q(user__in=here) | Q(user__bans__match=table.match) | Q(user__refuses=user)
    others = seats.exclude(unwelcome).select_related("user").order_by("-match_id", "pk")
    return list(dict.fromkeys(seat.user for seat in others if seat.user))[:SUGGESTIONS]
