"""One table in a few words, as far as its quickest player has turned it over."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, Self

from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.results import standings
from games.table.records import Table


class Doing(StrEnum):
    GATHERING = "gathering"
    SORTING = "sorting"
    TURNING = "turning"  # tricks, or a showdown
    READING = "reading"  # a round's results
    OVER = "over"


class Sitter(NamedTuple):
    player: Player
    total: int
    leads: bool


@dataclass(frozen=True)
class Glance:
    code: str
    doing: Doing
    round: int
    length: int
    place: int  # it rises with each trick
    ended_at: datetime | None
    sitters: tuple[Sitter, ...]  # the best first

    @classmethod
    def of(cls, table: Table) -> Self:
        match, view = table.match, PlayerView(table, None)
        sitters = tuple(
            Sitter(row.player, row.total, leads=row.rank == 1 and row.total > 0)
            for row in standings(table, view, running=True)
        )
        number = view.round_number
        return cls(
            match.code, _doing(view), number, match.length, view.place, match.ended_at, sitters
        )


def _doing(view: PlayerView) -> Doing:
    if view.match.in_lobby:
        return Doing.GATHERING
    if view.has_seen_the_end:
        return Doing.OVER
    if view.is_sorting:
        return Doing.SORTING
    return Doing.READING if view.rounds_finished == view.round_number else Doing.TURNING
