"""All that a bot may know. The open round has no place here, so no choice can depend on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TypeVar

from games.rules import MAX_SHOWDOWNS, USUAL, Order, Ruleset, as_card, as_order, play

Round = tuple[Order, ...]  # one order a seat
Picks = tuple[int, ...]  # one card a seat

Play = TypeVar("Play", Order, int)

DUEL_SEATS = 2


@dataclass(frozen=True)
class Table:
    """A match as one seat sees it while sorting."""

    seat: int
    seats: int
    history: tuple[Round, ...]  # oldest first
    levels: tuple[str | None, ...]  # empty when the bot is not told who the others are
    ruleset: Ruleset

    @cached_property
    def points(self) -> list[tuple[int, ...]]:
        """By round and seat, but for showdowns, which the history does not hold."""
        return [points_of(hands, self.ruleset) for hands in self.history]

    def totals(self) -> list[int]:
        return [sum(points[seat] for points in self.points) for seat in range(self.seats)]


@dataclass(frozen=True, slots=True)
class Showdown:
    """A showdown as one seat sees it while picking."""

    seat: int
    seats: int
    earlier: tuple[Picks, ...]  # this round's failed attempts, oldest first


def points_of(hands: Iterable[Order], ruleset: Ruleset) -> tuple[int, ...]:
    """Each seat's points in the ten tricks of a round."""
    return play([*zip(*hands, strict=True)], ruleset).points


def as_table(
    seat: int,
    seats: int,
    history: Iterable[Iterable[Iterable[int]]],
    levels: tuple[str | None, ...],
    ruleset: Ruleset = USUAL,
) -> Table:
    """A private copy of the facts, or a ValueError that says what is wrong with them."""
    _check_seat(seat, seats)
    if levels and len(levels) != seats:
        raise ValueError(f"A table of {seats} needs {seats} levels or none, not {len(levels)}.")
    rounds = _one_a_seat("Round", history, seats, as_order)
    return Table(int(seat), int(seats), rounds, levels, ruleset)


def as_showdown(seat: int, seats: int, earlier: Iterable[Iterable[int]]) -> Showdown:
    """A private copy of the facts, or a ValueError that says what is wrong with them."""
    _check_seat(seat, seats)
    attempts = _one_a_seat("Showdown", earlier, seats, as_card)
    if len(attempts) >= MAX_SHOWDOWNS:
        raise ValueError(f"The pot is lost after {MAX_SHOWDOWNS} showdowns: nobody picks again.")
    return Showdown(int(seat), int(seats), attempts)


def _check_seat(seat: object, seats: object) -> None:
    if isinstance(seats, bool) or not isinstance(seats, Integral) or int(seats) < 2:
        raise ValueError(f"A table has 2 seats or more, not {seats!r}.")
    if isinstance(seat, bool) or not isinstance(seat, Integral) or not 0 <= int(seat) < int(seats):
        raise ValueError(f"There is no seat {seat!r}: seats are numbered 0 to {int(seats) - 1}.")


def _one_a_seat(
    name: str, rows: Iterable[Iterable[object]], seats: int, as_play: Callable[..., Play]
) -> tuple[tuple[Play, ...], ...]:
    if not isinstance(rows, Iterable):
        raise ValueError(f"{name}s come as a sequence, not as {rows!r}.")
    checked = []
    for number, row in enumerate(rows, start=1):
        try:
            plays = tuple(as_play(play) for play in row)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{name} {number} is not valid: {error}") from error
        if len(plays) != seats:
            raise ValueError(f"{name} {number} has {len(plays)} seats, not {seats}.")
        checked.append(plays)
    return tuple(checked)
