"""The story of a match: the race, and the titles that players have earned on the way."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import Trick
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.tricks import fate

# The chart's plotting area, in the units of its viewBox.
LEFT, RIGHT, TOP, BOTTOM = 36, 276, 12, 132
FACE = 22  # the height of the face at the end of each line


@dataclass(frozen=True)
class Line:
    player: Player
    totals: list[int]
    points: str  # for an SVG polyline
    face_y: int


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    rounds: list[tuple[int, int]]  # number and x
    levels: list[tuple[int, int]]  # points and y

    @property
    def rows(self) -> list[tuple[int, ...]]:
        return list(zip(*(line.totals for line in self.lines), strict=True))


@dataclass(frozen=True)
class Title:
    name: str
    player: Player
    earned_by: str


@dataclass(frozen=True)
class Story:
    chart: Chart | None  # none for a match of one round
    titles: list[Title]


def story(view: PlayerView) -> Story:
    """Of equal tricks the earlier earns a title. "Most cancelled" goes to nobody on a tie."""
    tricks = [trick for result in view.finished for trick in result.tricks]
    prizes = [trick for trick in tricks if trick.worth > 0]
    titles = [
        *_biggest_pot(tricks, view.players),
        *_lowest_winner(prizes, view.players),
        *_most_cancelled(tricks, view.players),
    ]
    return Story(race(view) if len(view.finished) > 1 else None, titles)


def race(view: PlayerView) -> Chart:
    rounds = len(view.finished)
    so_far = [total for number in range(1, rounds + 1) for total in view.totals(number)]
    best, worst = max(*so_far, 1), min(*so_far, 0)
    step = next(step for step in (5, 10, 25, 50, 100, 200) if best - worst <= 4 * step)
    floor, ceiling = worst // step * step, -(-best // step) * step

    def x(number: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * number / rounds)

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - floor) / (ceiling - floor))

    lines, faces = [], _spread([y(total) for total in view.totals()])
    for seat, player in enumerate(view.players):
        totals = list(accumulate(result.points[seat] for result in view.finished))
        points = " ".join(f"{x(number)},{y(total)}" for number, total in enumerate([0, *totals]))
        lines.append(Line(player, totals, points, faces[seat]))
    return Chart(
        lines,
        rounds=[(number, x(number)) for number in range(1, rounds + 1)],
        levels=[(total, y(total)) for total in range(floor, ceiling + 1, step)],
    )


def _spread(heights: list[int]) -> list[int]:
    """The heights, moved as little as it takes for the faces at them not to overlap."""
    spread, above = heights.copy(), TOP - FACE
    downwards = sorted(range(len(heights)), key=heights.__getitem__)
    for place, seat in enumerate(downwards):
        lowest = BOTTOM - FACE * (len(heights) - 1 - place)
        spread[seat] = above = min(max(heights[seat], above + FACE), lowest)
    return spread


def _biggest_pot(tricks: list[Trick], players: list[Player]) -> Iterator[Title]:
    pots = [(t.worth, t.winner) for t in tricks if t.offers_a_pot and t.winner is not None]
    if pots:
        points, winner = max(pots, key=lambda pot: pot[0])
        earned_by = _("%(points)d points in one go") % {"points": points}
        yield Title(_("Biggest pot"), players[winner], earned_by)


def _lowest_winner(tricks: list[Trick], players: list[Player]) -> Iterator[Title]:
    wins = [(t.cards[t.winner], t.worth, t.winner) for t in tricks if t.winner is not None]
    if wins:
        card, points, winner = min(wins, key=lambda win: (win[0], -win[1]))
        earned_by = ngettext(
            "%(points)d point with the %(card)d", "%(points)d points with the %(card)d", points
        ) % {"points": points, "card": card}
        yield Title(_("Lowest winning card"), players[winner], earned_by)


def _most_cancelled(tricks: list[Trick], players: list[Player]) -> Iterator[Title]:
    seats = range(len(players))
    losses = Counter(seat for t in tricks for seat in seats if fate(t, seat) == "cancelled")
    match losses.most_common(2):
        case [(seat, most), (_runner_up, fewer)] if most > fewer:
            earned_by = _("%(count)d cards knocked out") % {"count": most}
            yield Title(_("Most cancelled"), players[seat], earned_by)
