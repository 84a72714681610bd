"""Turning the tricks over. The page gets them all at once, so that a tap needs no network."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from games.rules import TRICKS
from games.table.projections.player_view import PlayerView
from games.table.projections.results import Standing, standings
from games.table.projections.screens.base import StageScreen
from games.table.projections.screens.results import RoundResults
from games.table.projections.stages import Stage, stage_of
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.records import Table


@dataclass(frozen=True)
class Coming:
    """A trick that is not turned over yet. It looks the same to all but its winner."""

    later: PlayerView
    number: int
    hint: str
    is_won_by_you: bool

    @property
    def shown(self) -> ShownTrick:
        return last_trick(self.later.current.up_to(self.number), self.later.players)


@dataclass(frozen=True)
class Afterwards:
    """The table as it will be once the tenth trick is turned over."""

    view: PlayerView
    stage: Stage
    screen: RoundResults


@dataclass(frozen=True)
class Revealing(StageScreen):
    template = "table/stages/reveal.html"
    shown: ShownTrick
    stood_in: bool
    standings: list[Standing]
    # Spoilers. The template must keep them inert.
    coming: list[Coming]
    fingerprint: str
    afterwards: Afterwards | None  # none if a showdown or the final standings follow

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        assert view.you
        later = view.after_the_last_trick()
        stage = stage_of(table, later)
        is_settled = stage.name == "results"
        return cls(
            shown=last_trick(view.current, view.players),
            stood_in=view.stood_in(view.round_number, view.you),
            standings=standings(table, view, running=True),
            coming=list(_coming(view, later)),
            fingerprint=later.fingerprint(view.round_number),
            afterwards=Afterwards(later, stage, RoundResults.of(table, later))
            if is_settled
            else None,
        )

    @property
    def subtitle(self) -> str:
        return self.shown.title


def _coming(view: PlayerView, later: PlayerView) -> Iterator[Coming]:
    """The tricks still to turn over. Each unseen hint goes with the first trick that shows it."""
    seen = set(view.hints_seen)
    for trick in later.current.tricks[view.revealed : TRICKS]:
        hint = "cancelling" if trick.winner is not None else "pot"
        is_occasion = trick.cancelled and (hint == "cancelling" or trick.number < TRICKS)
        is_won_by_you = trick.winner is not None and view.players[trick.winner].is_you
        yield Coming(
            later, trick.number, hint if is_occasion and hint not in seen else "", is_won_by_you
        )
        if is_occasion:
            seen.add(hint)
