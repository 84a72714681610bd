"""A running match, for someone without a seat and for a television."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.projections.results import Results, Standing, results, standings
from games.projections.screens.base import StageScreen
from games.projections.screens.choosing import Rival, rivals
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import Table


@dataclass(frozen=True)
class Watching(StageScreen):
    template = "games/stages/watch.html"
    rivals: list[Rival]
    shown: ShownTrick | None
    results: Results | None
    standings: list[Standing]
    has_free_seat: bool

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        is_choosing = sight.is_sorting or sight.current.needs_showdown
        between_rounds = sight.finished and (
            sight.is_sorting or sight.rounds_finished == sight.round_number
        )
        return cls(
            rivals=rivals(table, sight) if is_choosing else [],
            shown=None if sight.is_sorting else last_trick(sight.current, sight.players),
            results=results(sight, sight.rounds_finished) if between_rounds else None,
            standings=standings(table, sight),
            has_free_seat=any(not seat.is_held for seat in table.seats),
        )

    @property
    def subtitle(self) -> str:
        if self.shown is None:
            return ""
        return _("Showdown") if self.shown.showdown or self.rivals else self.shown.title
