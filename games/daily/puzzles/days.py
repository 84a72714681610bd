"""A day's table. Candidates are drawn until one rewards reading, as much as its weekday asks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import mean

from games.bots.balanced import balanced_pick
from games.daily.puzzles.best import best_round, points_of
from games.daily.puzzles.habits import HABITS, swapped
from games.rules import CARDS, MAX_SHOWDOWNS, TRICKS, Order

SEATS = 4
STUDIED = PLAYED = 3  # rounds
CANDIDATES = 30
SHUFFLES, READINGS = 20, 2
MOST_BY_LUCK = 0.39
# Orders that do well against most rivals, and the most that they may take, on average.
STOCK_ORDERS = (CARDS, (*CARDS[1:], 1), (1, 3, 2, 5, 7, 4, 8, 9, 10, 6))
MOST_BY_ROTE = 0.53

PLAIN = ("favourite", "saving", "spending", "alternating")
MOVING = ("mirror", "later", "earlier")
SLY = ("climbing", "anchored")


@dataclass(frozen=True)
class Weekday:
    habits: tuple[str, ...]
    slipping: int  # how many of the rivals swap two cards in each round, on top of their habit
    least: float  # of the best, for a good reader
    most: float


WEEK = (
    Weekday(PLAIN, 0, 0.93, 1),
    Weekday(PLAIN + MOVING, 0, 0.89, 0.97),
    Weekday(PLAIN + MOVING, 1, 0.84, 0.93),
    Weekday(PLAIN + MOVING + SLY, 1, 0.80, 0.89),
    Weekday(PLAIN + MOVING + SLY, 2, 0.76, 0.85),
    Weekday(PLAIN + MOVING + SLY, 2, 0.72, 0.81),
    Weekday(("favourite", *MOVING, *SLY), 3, 0.66, 0.77),
)


@dataclass(frozen=True)
class Rival:
    habit: str
    slips: bool
    earlier: Sequence[Sequence[int]]
    rounds: Sequence[Sequence[int]]  # each with its showdown picks


@dataclass(frozen=True)
class Puzzle:
    rivals: Sequence[Rival]
    best_points: Sequence[int]
    best_orders: Sequence[Sequence[int]]

    def share(self, sort: Callable[[list[list[Order]]], Order], rng: Random) -> float:
        """Of the best, for a player who sorts like this, given the rivals' rounds so far."""
        known = [[*rival.earlier, *rival.rounds] for rival in self.rivals]
        history = [[tuple(cards[:TRICKS]) for cards in each] for each in zip(*known, strict=True)]
        points = sum(
            points_of(
                sort(history[: STUDIED + number]),
                lambda: balanced_pick(SEATS, rng),
                [rival.rounds[number] for rival in self.rivals],
            )
            for number in range(PLAYED)
        )
        return points / sum(self.best_points)

    def share_by_reading(self, rng: Random) -> float:
        from games.bots.hunting import read  # late, since it brings NumPy

        return self.share(lambda history: read(history, rng), rng)

    def share_by_luck(self, rng: Random) -> float:
        return self.share(lambda _history: tuple(rng.sample(CARDS, TRICKS)), rng)

    def share_by_rote(self, order: Order, rng: Random) -> float:
        return self.share(lambda _history: order, rng)


def puzzle(seed: int, weekday: int) -> Puzzle:
    """Monday is 0. If no candidate fits, it is the one that comes closest."""
    rng, terms, tried = Random(seed), WEEK[weekday], []
    for _candidate in range(CANDIDATES):
        drawn = _draw(terms, rng)
        miss = _miss(drawn, terms, rng)
        if miss <= 0:
            return drawn
        tried.append((miss, drawn))
    return min(tried, key=lambda each: each[0])[1]


def _miss(drawn: Puzzle, terms: Weekday, rng: Random) -> float:
    """By how much it fails the terms, if it does. The cheap tests come first, and weigh most."""
    rote = mean(drawn.share_by_rote(order, rng) for order in STOCK_ORDERS)
    if rote > MOST_BY_ROTE:
        return 1 + rote
    luck = mean(drawn.share_by_luck(rng) for _ in range(SHUFFLES))
    if luck > MOST_BY_LUCK:
        return 1 + luck
    readings = [drawn.share_by_reading(rng) for _ in range(READINGS)]
    return max(terms.least - min(readings), mean(readings) - terms.most)


def _draw(terms: Weekday, rng: Random) -> Puzzle:
    slipping = rng.sample(range(SEATS - 1), terms.slipping)
    habits = rng.sample(terms.habits, SEATS - 1)
    rivals = [_rival(habit, seat in slipping, rng) for seat, habit in enumerate(habits)]
    best = [best_round([rival.rounds[n] for rival in rivals]) for n in range(PLAYED)]
    return Puzzle(rivals, [points for points, _ in best], [order for _, order in best])


def _rival(habit: str, slips: bool, rng: Random) -> Rival:
    orders = [
        swapped(order, *rng.sample(range(TRICKS), 2)) if slips else order
        for order in islice(HABITS[habit](rng), STUDIED + PLAYED)
    ]
    rounds = [
        (*order, *(balanced_pick(SEATS, rng) for _ in range(MAX_SHOWDOWNS)))
        for order in orders[STUDIED:]
    ]
    return Rival(habit, slips, orders[:STUDIED], rounds)
