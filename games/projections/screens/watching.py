"""A running match, for someone without a seat and for a television."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.projections.results import Results, Standing, standings
from games.projections.screens.base import StageScreen
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import Table


@dataclass(frozen=True)
class Watching(StageScreen):
    template = "games/stages/watch.html"
    shown: ShownTrick
    is_choosing: bool  # the table waits for hands, or for a showdown's picks
    results: Results | None
    standings: list[Standing]

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        between_rounds = sight.finished and (
            sight.is_sorting or sight.rounds_finished == sight.round_number
        )
        return cls(
            shown=last_trick(sight.current, sight.players),
            is_choosing=sight.is_sorting or sight.current.needs_showdown,
            results=Results(sight, sight.rounds_finished) if between_rounds else None,
            standings=standings(table, sight, running=True),
        )

    @property
    def subtitle(self) -> str:
        if self.is_choosing and not self.shown.trick:
            return ""
        return _("Showdown") if self.shown.showdown or self.is_choosing else self.shown.title
