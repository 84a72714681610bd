"""The answer to a lock: all that the player needs which the room's push cannot hold."""

from dataclasses import dataclass
from typing import Self

from accounts.models import User
from accounts.screen import Screen
from games.models import Match
from games.table.projections.inbox import matches_needing
from games.table.projections.player_view import NextHand, PlayerView
from games.table.projections.stages import round_title
from games.table.projections.waiting import Waiting, waiting
from games.table.records import Table


@dataclass(frozen=True)
class Locked(Screen):
    template = "table/table.html#locked"
    match: Match
    title: str
    needs_you: list[int]
    waiting: Waiting | None  # none if this was the last lock
    next_hand: NextHand | None
    oob: bool = True

    @classmethod
    def of(cls, table: Table, user: User) -> Self:
        view, needs_you = PlayerView.of(table, user), matches_needing(user)
        assert view.seat
        return cls(
            match=table.match,
            title=round_title(view.round_number),
            needs_you=needs_you,
            waiting=waiting(table, view, needs_you) if table.has_moved(view.seat) else None,
            next_hand=view.next_hand(),
        )
