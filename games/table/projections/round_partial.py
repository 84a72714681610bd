"""What lies ahead in a resolved round: its tricks, and the screens that follow them.

It is the same for every viewer, so it is rendered once for a room. It holds spoilers, which lie
inert in the page until they are due, and no secret. Each page marks its own seat: see seat.js.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.models import Match
from games.rules import TRICKS
from games.table.projections import screens
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Benched, Player, benched, players
from games.table.projections.screens.base import StageScreen
from games.table.projections.screens.results import RoundResults
from games.table.projections.stages import CHOOSING, Stage, step_of
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.records import Table

INDENTATION = re.compile(r"\n\s+")  # a third of the bytes, and a socket does not compress


@dataclass(frozen=True)
class Turn:
    shown: ShownTrick
    place: int
    is_last: bool
    needs_showdown: bool


@dataclass(frozen=True)
class Scene:
    view: PlayerView
    stage: Stage
    screen: StageScreen

    @property
    def audience(self) -> str:
        if self.stage.is_between_moves:
            return "everyone"
        return "watchers" if self.stage.is_watching else "players"


@dataclass(frozen=True)
class RoundPartial:
    match: Match
    turns: list[Turn]
    scenes: list[Scene]
    bench: list[Benched]
    time_left: int | None
    is_last_round_played: bool
    done: tuple[str, ...] = ()  # the scenes begin with nobody locked

    @classmethod
    def ahead_of(cls, table: Table, number: int, revealed: int, *, opens: bool = False) -> Self:
        """For those who have got this far. With `opens`, it has the felt that they start from."""
        everyone, resolved = players(table, None, for_everyone=True), table.round(number).tricks

        def at(round_number: int, trick: int) -> PlayerView:
            return PlayerView.shared(table, everyone, round_number, trick)

        places = [at(number, revealed)] if opens else []
        if revealed < resolved:
            places.append(at(number, resolved))
        # Not if that round has been played without the viewer: then it takes a fetch.
        if number < table.match.round_number and not table.round(number + 1).tricks:
            places.append(at(number + 1, 0))
        # From the trick that is face up, which another of the viewer's devices may have turned.
        to_turn = range(max(revealed + opens, 1), resolved + 1) if revealed < resolved else ()
        earlier = at(number, 0).totals()
        return cls(
            match=table.match,
            turns=[_turn(at(number, trick), everyone, earlier) for trick in to_turn],
            scenes=[scene for view in places for scene in _scenes(table, view)],
            bench=benched(table),
            time_left=table.match.milliseconds_left,
            is_last_round_played=table.is_last_round_played,
        )

    @classmethod
    def just_resolved(cls, table: Table, number: int) -> Self:
        return cls.ahead_of(table, number, before_last_move(table, number), opens=True)

    def render(self) -> SafeString:
        """In the active language, and with no request, so that nothing of a viewer can get in."""
        left_to_the_page = {"csrf_token": "-", "zone": ""}  # forms.js and dates.js put in their own
        context = vars(self) | left_to_the_page | {"here": self.match.get_absolute_url()}
        return mark_safe(INDENTATION.sub(" ", render_to_string("table/round.html", context)))


def before_last_move(table: Table, number: int) -> int:
    """How many tricks the round had before its hands, or its latest showdown, were resolved."""
    resolved = table.round(number).tricks
    return resolved - 1 if resolved > TRICKS else 0


def _turn(view: PlayerView, everyone: list[Player], earlier: list[int]) -> Turn:
    shown = last_trick(view.current, everyone, earlier)
    return Turn(shown, view.place, view.revealed == view.resolved, view.current.needs_showdown)


def _scenes(table: Table, view: PlayerView) -> Iterator[Scene]:
    stage = Stage(step_of(view), view.round_number, view.resolved)
    if stage.step == "standings":
        # Those are each viewer's own. A crowd gets the last results instead, and a link to them.
        yield Scene(view, replace(stage, is_watching=True), RoundResults.of(table, view))
    for_watchers = [replace(stage, is_watching=True)] if stage.step in CHOOSING else []
    for each in [stage, *for_watchers] if stage.is_in_play else []:
        yield Scene(view, each, screens.BY_STAGE[each.name].of(table, view))
