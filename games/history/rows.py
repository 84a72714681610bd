"""A past match as a row that tells its story."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from django.db.models import QuerySet

from accounts.models import User
from games.history import matches
from games.models import Match, Seat
from games.rules.fair_play import Remark
from games.table.projections.players import Player, players
from games.table.projections.series import Score, Wins
from games.table.records import Table

PAGE = 10
WIDTH, HEIGHT = 100, 28  # of a row's chart


@dataclass(frozen=True)
class Result:
    rank: int
    score: int | None
    rating_change: int | None
    winner: Player | None  # unless the first place is shared
    lead: int  # the winner's, in points
    race: list[str]  # the best rival's totals and the viewer's, each for an SVG polyline


@dataclass(frozen=True)
class Row:
    match: Match
    everyone: list[Player]
    result: Result | None
    wins: Wins
    has_revenge: bool
    came_in_round: int | None  # if it was not the first

    @property
    def others(self) -> list[Player]:
        return [player for player in self.everyone if not player.is_you]

    @property
    def seats(self) -> int:
        return len(self.others) + 1

    @cached_property
    def score(self) -> Score | None:
        return self.wins.score(self.match, self.everyone)


@dataclass(frozen=True)
class Page:
    entries: list[Row]
    older: int | None  # the value of `before` for the next page

    @property
    def featured(self) -> Row | None:
        """The newest that offers a revenge. The others' buttons are on their own reviews."""
        return next((row for row in self.entries if row.has_revenge), None)


def page(
    user: User, visible: QuerySet[Seat], chosen: matches.Filter, before: int | None = None
) -> Page:
    found = matches.tables(user, chosen, before, PAGE + 1)
    older = found[PAGE - 1].match.pk if len(found) > PAGE else None
    return Page(rows(found[:PAGE], user, visible), older)


def rows(tables: list[Table], user: User, visible: QuerySet[Seat]) -> list[Row]:
    """A row for each of these matches of the user's. `visible` holds the results they may see."""
    wins = Wins(visible, [table.match for table in tables])
    late = [t.match for t in tables if (row := t.row_of(user)) and row.remark == Remark.CAME_LATE]
    came = _first_rounds(user, late) if late else {}
    return [_row(table, user, wins, came.get(table.match.pk)) for table in tables]


def _first_rounds(user: User, late: list[Match]) -> dict[int, int]:
    return dict(user.participations.filter(match__in=late).values_list("match", "first_round"))


def _row(table: Table, user: User, wins: Wins, came: int | None) -> Row:
    seat, match = table.row_of(user), table.match
    assert seat
    everyone, is_over = players(table, seat), seat.result_is_seen or match.was_given_up
    return Row(
        match=match,
        everyone=everyone,
        result=_result(table, seat, everyone) if seat.result_is_seen else None,
        wins=wins,
        has_revenge=is_over and seat.may_take_revenge,
        came_in_round=came,
    )


def _result(table: Table, seat: Seat, everyone: list[Player]) -> Result:
    first, second, *_ = by_rank = sorted(table.seats, key=lambda each: each.rank or 0)
    stayed = [each.score or 0 for each in by_rank if each.status != Seat.Status.LEFT]
    rival = next(each for each in by_rank if each is not seat)
    return Result(
        rank=seat.counted_rank or seat.rank or 0,
        score=seat.score,
        rating_change=seat.rating_change,
        winner=everyone[table.seats.index(first)] if second.rank != 1 else None,
        lead=stayed[0] - stayed[1] if len(stayed) > 1 else 0,
        race=_race(rival.points, seat.points) if rival.points and seat.points else [],
    )


def _race(*points: list[int]) -> list[str]:
    if len(points[0]) == 1:
        return []
    lines = [list(accumulate(each, initial=0)) for each in points]
    most, least = max(*map(max, lines), 1), min(map(min, lines))

    def y(total: int) -> int:
        return HEIGHT - HEIGHT * (total - least) // (most - least)

    return [
        " ".join(
            f"{WIDTH * number // (len(line) - 1)},{y(total)}" for number, total in enumerate(line)
        )
        for line in lines
    ]
