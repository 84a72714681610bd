"""A table that waits for cards, for someone without a seat and for a television."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.table.projections.player_view import PlayerView
from games.table.projections.results import Standing, standings
from games.table.projections.screens.base import StageScreen
from games.table.projections.story import Chart, race
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.records import Table


@dataclass(frozen=True)
class Watching(StageScreen):
    template = "table/stages/watch.html"
    shown: ShownTrick
    standings: list[Standing]
    is_last_round: bool
    race: Chart | None  # only a television has room for it

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        return cls(
            shown=last_trick(view.current, view.players),
            standings=standings(table, view, running=True),
            is_last_round=1 < view.round_number == table.match.length,
            race=race(view) if view.is_sorting and view.finished else None,
        )

    @property
    def subtitle(self) -> str:
        if self.shown.trick:
            return _("Showdown")
        return _("Last round") if self.is_last_round else ""
