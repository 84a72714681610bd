"""The end of a match on a television: the places from last to first, the titles, the revenge."""

from dataclasses import dataclass
from typing import Self

from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.remarks import general_remark
from games.table.projections.results import Standing, standings
from games.table.projections.revenge import Offer, offer
from games.table.projections.screens.base import StageScreen
from games.table.projections.series import Score, score
from games.table.projections.story import Title, story
from games.table.records import Table


@dataclass(frozen=True)
class Ceremony(StageScreen):
    template = "table/stages/ceremony.html"
    standings: list[Standing]
    titles: list[Title]
    revenge: Offer | None
    series: Score | None
    remark: str

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        return cls(
            standings(table, view),
            story(view).titles,
            offer(table, view),
            score(view),
            general_remark(table.match),
        )

    @property
    def winners(self) -> list[Player]:
        return [row.player for row in self.standings if row.rank == 1]

    @property
    def calls(self) -> list[tuple[Standing, int]]:
        """Each row, and how many ranks are called before it. Those who share one come together."""
        ranks = sorted({row.rank for row in self.standings}, reverse=True)
        return [(row, ranks.index(row.rank)) for row in self.standings]
