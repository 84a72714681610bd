"""The end of a round, and the end of a match."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.projections.players import Player
from games.projections.results import Results, Standing, one_swap_away, standings
from games.projections.revenge import Offer, offer
from games.projections.screens.base import StageScreen
from games.projections.series import Chain, chain
from games.projections.sight import Sight
from games.projections.story import Story, story
from games.records import Table
from games.rules.swaps import Swap


@dataclass(frozen=True)
class RoundResults(StageScreen):
    template = "games/stages/results.html"
    results: Results
    swap: Swap | None
    standings: list[Standing]

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        number = sight.round_number
        return cls(Results(sight, number), one_swap_away(sight, number), standings(table, sight))

    @property
    def subtitle(self) -> str:
        return _("Results")


@dataclass(frozen=True)
class FinalStandings(StageScreen):
    template = "games/stages/standings.html"
    last_round: RoundResults
    story: Story
    revenge: Offer | None
    chain: Chain | None

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        return cls(RoundResults.of(table, sight), story(sight), offer(table, sight), chain(sight))

    @property
    def standings(self) -> list[Standing]:
        return self.last_round.standings

    @property
    def winners(self) -> list[Player]:
        return [row.player for row in self.standings if row.rank == 1]

    @property
    def headline(self) -> str:
        """For the preview of a link."""
        facts = {
            "names": ", ".join(each.name for each in self.winners),
            "n": self.standings[0].total,
        }
        sentence = ngettext(
            "%(names)s won a match of YooLoo with %(n)d points",
            "%(names)s shared the win at YooLoo with %(n)d points",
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
        places = {2: _("second"), 3: _("third"), 4: _("fourth"), 5: _("fifth"), 6: _("sixth")}
        sentence = ngettext(
            "You came %(place)s, with %(n)d point.",
            "You came %(place)s, with %(n)d points.",
            row.total,
        )
        return sentence % {"place": places[row.rank], "n": row.total}


@dataclass(frozen=True)
class Ended(StageScreen):
    """A match that was abandoned, or a lobby that closed."""

    template = "games/stages/ended.html"
    standings: list[Standing]
    revenge: Offer | None

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        if not table.match.has_begun:
            return cls([], None)
        return cls(standings(table, sight), offer(table, sight))
