"""Turning the tricks over. The page gets them all at once, so that a tap needs no network."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from games.projections.results import Standing, standings
from games.projections.screens.base import StageScreen
from games.projections.screens.results import RoundResults
from games.projections.sight import Sight
from games.projections.stages import Stage, stage_of
from games.projections.tricks import ShownTrick, last_trick
from games.records import Table
from games.rules import TRICKS


@dataclass(frozen=True)
class Coming:
    """A trick that is not turned over yet. It looks the same to all but its winner."""

    later: Sight
    number: int
    hint: str
    is_won_by_you: bool

    @property
    def shown(self) -> ShownTrick:
        return last_trick(self.later.current.up_to(self.number), self.later.players)


@dataclass(frozen=True)
class Afterwards:
    """The table as it will be once the tenth trick is turned over."""

    sight: Sight
    stage: Stage
    screen: RoundResults


@dataclass(frozen=True)
class Revealing(StageScreen):
    template = "games/stages/reveal.html"
    shown: ShownTrick
    stood_in: bool
    standings: list[Standing]
    # Spoilers. The template must keep them inert.
    coming: list[Coming]
    fingerprint: str
    afterwards: Afterwards | None  # unless a showdown or the end of the match takes the server

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        assert sight.you
        later = sight.after_the_last_trick()
        stage = stage_of(table, later)
        is_settled = stage.name == "results"
        return cls(
            shown=last_trick(sight.current, sight.players),
            stood_in=sight.stood_in(sight.round_number, sight.you),
            standings=standings(table, sight, running=True),
            coming=list(_coming(sight, later)),
            fingerprint=later.fingerprint(sight.round_number),
            afterwards=Afterwards(later, stage, RoundResults.of(table, later))
            if is_settled
            else None,
        )

    @property
    def subtitle(self) -> str:
        return self.shown.title


def _coming(sight: Sight, later: Sight) -> Iterator[Coming]:
    """Each hint goes with the first trick that is an occasion for it."""
    seen = set(sight.hints_seen)
    for trick in later.current.tricks[sight.revealed : TRICKS]:
        hint = "cancelling" if trick.winner is not None else "pot"
        is_occasion = trick.cancelled and (hint == "cancelling" or trick.number < TRICKS)
        is_won_by_you = trick.winner is not None and sight.players[trick.winner].is_you
        yield Coming(
            later, trick.number, hint if is_occasion and hint not in seen else "", is_won_by_you
        )
        if is_occasion:
            seen.add(hint)
