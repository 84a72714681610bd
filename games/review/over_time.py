"""A player's read over their latest matches."""

from dataclasses import dataclass
from typing import Self

from accounts.models import User
from accounts.screen import Screen
from games.models import Seat
from games.review import analyses
from games.review.figures import RoundFigures
from games.review.subject import subject_for
from games.table.projections.player_view import PlayerView
from games.table.records import Table, read_rounds

MATCHES = 20
AT_ONCE = 2  # matches that one request works out. The page then asks again.
STEP, HEIGHT = 15, 80  # a match's width in the chart, and the chart's height
SMALLEST_SCALE = 3  # points a round, so that next to nothing does not fill the chart


@dataclass(frozen=True)
class Bar:
    read: float  # a round
    x: int
    y: int
    height: int


@dataclass(frozen=True)
class OverTime(Screen):
    template = "review/over_time.html"
    waiting: int  # matches that are not worked out yet
    bars: list[Bar]  # oldest first
    read: float  # a round
    rounds: int
    beat_the_middle: int  # rounds

    @classmethod
    def of(cls, user: User) -> Self:
        latest = Seat.objects.results_for(user).filter(user=user).order_by("-match_id")
        seats = list(latest.select_related("match")[:MATCHES])
        known = analyses.stored(seats)
        for seat in [seat for seat in seats if seat.pk not in known][:AT_ONCE]:
            known[seat.pk] = _work_out(seat, user)
        seats.sort(key=lambda seat: (seat.match.ended_at, seat.match_id))
        matches = [known[seat.pk] for seat in seats if known.get(seat.pk)]
        rounds = [each for match in matches for each in match]
        return cls(
            waiting=len(seats) - len(known),
            bars=_bars([_read(match) for match in matches]),
            read=_read(rounds),
            rounds=len(rounds),
            beat_the_middle=sum(each.beat_the_middle for each in rounds),
        )


def _work_out(seat: Seat, user: User) -> list[RoundFigures]:
    table = Table.load(seat.match.code)
    read_rounds([table])
    subject = subject_for(table, PlayerView(table, None), user)
    if not subject.player.is_you:  # they lost their seat before they had sorted a hand
        return analyses.keep(seat, [])
    return analyses.figures_of(subject)


def _read(rounds: list[RoundFigures]) -> float:
    return round(sum(each.expected - each.chance for each in rounds) / max(len(rounds), 1), 1)


def _bars(reads: list[float]) -> list[Bar]:
    middle = HEIGHT // 2
    scale = middle / max([SMALLEST_SCALE, *map(abs, reads)])
    heights = [max(round(abs(read) * scale), 1) for read in reads]
    return [
        Bar(read, STEP * index, middle - height * (read > 0), height)
        for index, (read, height) in enumerate(zip(reads, heights, strict=True))
    ]
