"""What each screen of a table shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from games.models import Match
from games.projections import lobby, revenge
from games.projections.players import Player
from games.projections.results import one_swap_away, orders_in, results, standings
from games.projections.sight import Sight
from games.projections.stages import Stage
from games.projections.story import story
from games.projections.tricks import last_trick
from games.records import Table
from games.rules import CARDS, totals

Context = dict[str, Any]


def details(stage: Stage, table: Table, sight: Sight) -> Context:
    return _DETAILS[stage.name](table, sight)


@dataclass(frozen=True)
class Rival:
    player: Player
    total: int
    is_done: bool


@dataclass(frozen=True)
class Slot:
    number: int
    card: int
    scouted: list[tuple[Player, int]]


def _running_totals(sight: Sight) -> list[int]:
    """With the tricks of a round that is waiting for its showdown."""
    return totals([*sight.finished, sight.current], len(sight.players))


def _rivals(table: Table, sight: Sight) -> list[Rival]:
    # A bot or a stand-in never keeps anyone waiting, so it counts as done from the start.
    seats = zip(table.seats, sight.players, _running_totals(sight), strict=True)
    return [
        Rival(player, total, not seat.is_awaited or table.has_moved(seat))
        for seat, player, total in seats
        if not player.is_you
    ]


def _choosing(table: Table, sight: Sight) -> Context:
    assert sight.you
    cards, draft_time = sight.own_cards()
    own_total = _running_totals(sight)[sight.players.index(sight.you)]
    return {
        "rivals": _rivals(table, sight),
        "cards": cards,
        "draft_time": draft_time,
        "own_total": own_total if sight.finished or sight.current.tricks else None,
    }


def _sort(table: Table, sight: Sight) -> Context:
    context = _choosing(table, sight)
    last_round = orders_in(sight.result(sight.round_number - 1))
    last = dict(zip(sight.players, last_round, strict=False))  # empty in the first round
    last_order = last.pop(sight.you, ()) if sight.you else ()
    slots = [
        Slot(index + 1, card, [(player, order[index]) for player, order in last.items()])
        for index, card in enumerate(context["cards"])
    ]
    return context | {"slots": slots, "last_order": last_order}


def _showdown(table: Table, sight: Sight) -> Context:
    shown = last_trick(sight.current, sight.players)
    return _choosing(table, sight) | {
        "shown": shown,
        "showdown": shown.showdown + 1,
        "pot": sight.current.pot,
        "choices": CARDS,
    }


def _reveal(table: Table, sight: Sight) -> Context:
    stood_in = sight.you is not None and sight.stood_in(sight.round_number, sight.you)
    return {"shown": last_trick(sight.current, sight.players), "stood_in": stood_in}


def _results(table: Table, sight: Sight) -> Context:
    return {
        "results": results(sight, sight.round_number),
        "swap": one_swap_away(sight, sight.round_number),
        "standings": standings(table, sight),
    }


def _standings(table: Table, sight: Sight) -> Context:
    context = _results(table, sight)
    winners = [row.player for row in context["standings"] if row.rank == 1]
    return context | {
        "winners": winners,
        "story": story(sight),
        "revenge": revenge.offer(table, sight),
    }


def _ended(table: Table, sight: Sight) -> Context:
    if table.match.state == Match.State.CLOSED:
        return {}
    return {"standings": standings(table, sight), "revenge": revenge.offer(table, sight)}


def _watch(table: Table, sight: Sight) -> Context:
    is_choosing = sight.is_sorting or sight.current.needs_showdown
    between_rounds = sight.finished and (
        sight.is_sorting or sight.rounds_finished == sight.round_number
    )
    return {
        "rivals": _rivals(table, sight) if is_choosing else [],
        "shown": None if sight.is_sorting else last_trick(sight.current, sight.players),
        "results": results(sight, sight.rounds_finished) if between_rounds else None,
        "standings": standings(table, sight),
        "has_free_seat": any(not seat.is_held for seat in table.seats),
    }


_DETAILS: dict[str, Callable[[Table, Sight], Context]] = {
    "lobby": lobby.details,
    "tv_lobby": lobby.details,
    "sort": _sort,
    "showdown": _showdown,
    "reveal": _reveal,
    "results": _results,
    "standings": _standings,
    "ended": _ended,
    "watch": _watch,
}
