"""Turning the tricks over."""

from dataclasses import dataclass
from typing import Self

from games.rules import TRICKS
from games.table.projections.player_view import PlayerView
from games.table.projections.results import Standing, standings
from games.table.projections.screens.base import StageScreen
from games.table.projections.tricks import ShownTrick, face_down, last_trick
from games.table.records import Table


@dataclass(frozen=True)
class Revealing(StageScreen):
    template = "table/stages/reveal.html"
    shown: ShownTrick
    stood_in: bool
    standings: list[Standing]

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        shown = last_trick(view.current, view.players, view.totals())
        return cls(
            shown=face_down(shown) if view.revealed >= TRICKS else shown,
            stood_in=bool(view.you and view.stood_in(view.round_number, view.you)),
            standings=standings(table, view, running=True),
        )

    @property
    def subtitle(self) -> str:
        return self.shown.title
