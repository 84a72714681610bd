"""The end of a round, and the end of a match."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import isolated
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.points import minus, place_behind
from games.table.projections.practice import NextRival, next_rival
from games.table.projections.remarks import remarks
from games.table.projections.results import Results, Standing, standings
from games.table.projections.revenge import Offer, offer
from games.table.projections.screens.base import StageScreen
from games.table.projections.series import Chain, chain
from games.table.projections.story import Story, story
from games.table.records import Table


@dataclass(frozen=True)
class RoundResults(StageScreen):
    template = "table/stages/results.html"
    results: Results
    standings: list[Standing]

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        return cls(Results(view, view.round_number), standings(table, view))

    @property
    def subtitle(self) -> str:
        return _("Results")


@dataclass(frozen=True)
class FinalStandings(StageScreen):
    template = "table/stages/standings.html"
    last_round: RoundResults
    story: Story
    revenge: Offer | None
    chain: Chain | None
    remarks: list[tuple[str, str]]
    next_rival: NextRival | None

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        last_round = RoundResults.of(table, view)
        return cls(
            last_round,
            story(view),
            offer(table, view),
            chain(view),
            remarks(table, view),
            next_rival(table, view),
        )

    @property
    def standings(self) -> list[Standing]:
        return self.last_round.standings

    @property
    def winners(self) -> list[Player]:
        return [row.player for row in self.standings if row.rank == 1]

    @property
    def headline(self) -> str:
        """Who won, in a sentence for the preview of a link."""
        facts = {
            "names": ", ".join(isolated(each.name) for each in self.winners),
            "n": minus(self.standings[0].total),
        }
        sentence = ngettext(
            "%(names)s won a match of YooLoo with %(n)s points",
            "%(names)s shared the win at YooLoo with %(n)s points",
            len(self.winners),
        )
        return sentence % facts

    @property
    def podium(self) -> list[Standing]:
        """The first three ranks, with the best in the middle."""
        best = [row for row in self.standings if row.rank <= 3]
        return best[1::2][::-1] + best[::2]

    @property
    def own_defeat(self) -> str:
        """A sentence for a player who did not win."""
        row = next((row for row in self.standings if row.player.is_you and row.rank > 1), None)
        if row is None:
            return ""
        sentence = ngettext(
            "You came %(place)s, with %(n)s point.",
            "You came %(place)s, with %(n)s points.",
            abs(row.total),
        )
        return sentence % {"place": place_behind(row.rank), "n": minus(row.total)}


@dataclass(frozen=True)
class Ended(StageScreen):
    """A match that was abandoned, or a lobby that closed."""

    template = "table/stages/ended.html"
    standings: list[Standing]
    revenge: Offer | None

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        if not table.match.has_begun:
            return cls([], None)
        return cls(standings(table, view), offer(table, view))
