"""The three levels, and the two questions that a bot is ever asked."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Protocol

from games.bots import easy, hard, normal
from games.bots.table import Showdown, Table, as_showdown, as_table
from games.rules import Order, Ruleset
from games.rules.house_rules import scoring


class Level(Protocol):
    """What a level's module provides."""

    def sort(self, table: Table, rng: Random) -> Order: ...

    def pick(self, showdown: Showdown, rng: Random) -> int: ...


_BY_NAME: dict[str, Level] = {"easy": easy, "normal": normal, "hard": hard}

LEVELS = tuple(_BY_NAME)


def choose_order(
    level: str,
    seat: int,
    seats: int,
    history: Sequence[Sequence[Sequence[int]]],
    rng: Random,
    levels: Iterable[str | None] = (),
    thorns: bool = False,
) -> Order:
    """The ten cards that a bot plays in the next round.

    `history` holds the finished rounds, oldest first, each one order a seat. `levels` holds what
    the whole table can see, one a seat: a bot's level, or None for a person. It may be left out.
    Two seats are a duel.

    Raises ValueError for anything that could not have happened at a table.
    """
    return order_under(scoring(thorns=thorns), level, seat, seats, history, rng, levels)


def order_under(
    ruleset: Ruleset,
    level: str,
    seat: int,
    seats: int,
    history: Sequence[Sequence[Sequence[int]]],
    rng: Random,
    levels: Iterable[str | None] = (),
) -> Order:
    """`choose_order`, for a caller that holds the match's rules."""
    seated = tuple(None if name is None else _as_level(name) for name in levels)
    return _BY_NAME[_as_level(level)].sort(as_table(seat, seats, history, seated, ruleset), rng)


def choose_pick(
    level: str, seat: int, seats: int, earlier: Sequence[Sequence[int]], rng: Random
) -> int:
    """The card that a bot plays in a showdown, which thorns do not change.

    `earlier` holds this round's failed showdowns, oldest first, each one pick a seat.

    Raises ValueError for anything that could not have happened at a table.
    """
    return _BY_NAME[_as_level(level)].pick(as_showdown(seat, seats, earlier), rng)


def _as_level(name: str) -> str:
    if name not in LEVELS:
        raise ValueError(f"{name!r} is not a level: choose one of {', '.join(LEVELS)}.")
    return name
