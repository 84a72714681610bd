"""The story of a match: how the totals grew, the biggest pot, and who kept cancelling whom."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate, combinations

from games.projections.players import Player
from games.projections.sight import Sight
from games.rules import Trick

# The chart's plotting area, in the units of its viewBox.
LEFT, RIGHT, TOP, BOTTOM = 30, 330, 10, 190


@dataclass(frozen=True)
class Line:
    player: Player
    totals: list[int]
    points: str  # for an SVG polyline


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    rounds: list[tuple[int, int]]  # number and x
    levels: list[tuple[int, int]]  # points and y

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return list(zip(*(line.totals for line in self.lines), strict=True))


@dataclass(frozen=True)
class Pot:
    player: Player
    round: int
    trick: Trick


@dataclass(frozen=True)
class Feud:
    one: Player
    other: Player
    times: int


@dataclass(frozen=True)
class Story:
    chart: Chart
    pot: Pot | None
    feud: Feud | None


def story(sight: Sight) -> Story:
    return Story(_chart(sight), _biggest_pot(sight), _worst_feud(sight))


def _chart(sight: Sight) -> Chart:
    best, rounds = max(*sight.totals(), 1), len(sight.finished)
    step = next(step for step in (5, 10, 25, 50, 100, 200) if best <= 5 * step)
    ceiling = -(-best // step) * step

    def x(number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * number / rounds)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * total / ceiling)

    lines = []
    for seat, player in enumerate(sight.players):
        totals = list(accumulate(result.points[seat] for result in sight.finished))
        points = " ".join(f"{x(number)},{y(total)}" for number, total in enumerate([0, *totals]))
        lines.append(Line(player, totals, points))
    return Chart(
        lines,
        rounds=[(number, x(number)) for number in range(1, rounds + 1)],
        levels=[(total, y(total)) for total in range(0, ceiling + 1, step)],
    )


def _biggest_pot(sight: Sight) -> Pot | None:
    pots = [
        Pot(sight.players[trick.winner], number, trick)
        for number, result in enumerate(sight.finished, start=1)
        for trick in result.tricks
        if trick.set_aside and trick.winner is not None
    ]
    return max(pots, key=lambda pot: pot.trick.worth, default=None)


def _worst_feud(sight: Sight) -> Feud | None:
    clashes = Counter(
        (one, other)
        for result in sight.finished
        for trick in result.tricks
        for one, other in combinations(range(result.seats), 2)
        if trick.cards[one] == trick.cards[other]
    )
    for (one, other), times in clashes.most_common(1):
        return Feud(sight.players[one], sight.players[other], times)
    return None
