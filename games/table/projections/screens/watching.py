"""A running match, for someone without a seat and for a television."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.table.projections.player_view import PlayerView
from games.table.projections.results import Results, Standing, standings
from games.table.projections.screens.base import StageScreen
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.records import Table


@dataclass(frozen=True)
class Watching(StageScreen):
    template = "table/stages/watch.html"
    shown: ShownTrick
    is_choosing: bool  # the table waits for hands, or for a showdown's picks
    results: Results | None
    standings: list[Standing]

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        between_rounds = view.finished and (
            view.is_sorting or view.rounds_finished == view.round_number
        )
        return cls(
            shown=last_trick(view.current, view.players),
            is_choosing=view.is_sorting or view.current.needs_showdown,
            results=Results(view, view.rounds_finished) if between_rounds else None,
            standings=standings(table, view, running=True),
        )

    @property
    def subtitle(self) -> str:
        if self.is_choosing and not self.shown.trick:
            return ""
        return _("Showdown") if self.shown.showdown or self.is_choosing else self.shown.title
