"""A club's scores, without the matches whose end the viewer has yet to turn over."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet, Sum
from django.utils import timezone

from accounts.models import User
from games.clubs.evening import EVENING
from games.clubs.models import Club, Member, Moment, Result, Season, Standing
from games.history.rivalries import SHARED_MATCHES, Rivalry
from games.models import Seat
from games.rules import ranks
from games.table.records.table import USER

Sums = tuple[int, int, int, int]  # a member, and their matches, wins and points


@dataclass(frozen=True)
class Row:
    rank: int
    user: User
    matches: int
    wins: int
    points: int


class Scores:
    def __init__(self, club: Club, viewer: User | None) -> None:
        self._club, self._viewer = club, viewer
        shown = ("club", "user", *(f"user__{column}" for column in USER))
        self.members = list(club.members.current().select_related("user").only(*shown))
        self.season = Season.objects.get(club=club, ended_at=None)
        self.unseen = list(Seat.objects.unseen_by(viewer).values_list("match", flat=True))
        self._hidden = list(club.results.filter(match__in=self.unseen))

    @cached_property
    def tonight(self) -> list[Row]:
        results = self._club.results.filter(at__gt=timezone.now() - EVENING)
        return self._rows(map(_as_sums, results.exclude(match__in=self.unseen)), [])

    @cached_property
    def this_season(self) -> list[Row]:
        hidden = [result for result in self._hidden if result.season_id == self.season.pk]
        return self._rows(_summed(self.season.standings.all()), hidden)

    @cached_property
    def all_time(self) -> list[Row]:
        return self._rows(_summed(Standing.objects.filter(season__club=self._club)), self._hidden)

    @cached_property
    def champions(self) -> list[Standing]:
        titles = Standing.objects.filter(season__club=self._club, is_champion=True)
        settled = titles.exclude(season__in=[result.season_id for result in self._hidden])
        return list(settled.select_related("season", "member__user").order_by("-season__number"))

    @cached_property
    def moments(self) -> list[Moment]:
        records = self._club.moments.exclude(match__in=self.unseen).order_by("points")
        best = {moment.kind: moment for moment in records.select_related("member__user", "match")}
        return [best[kind] for kind in Moment.Kind.values if kind in best]

    @cached_property
    def head_to_head(self) -> list[Rivalry]:
        """The viewer against each member, in the viewer's latest matches here."""
        member = next((each for each in self.members if each.user == self._viewer), None)
        if member is None:
            return []
        latest = member.results.exclude(match__in=self.unseen).order_by("-match_id")
        own = dict(latest.values_list("match", "rank")[:SHARED_MATCHES])
        met = defaultdict(list)
        theirs = Result.objects.filter(match__in=own).values_list("member", "match", "rank")
        for rival, match, rank in theirs:
            met[rival].append((own[match], rank))
        rivals = [each for each in self.members if each.pk in met and each != member]
        return sorted((Rivalry.of(r.user, met[r.pk]) for r in rivals), key=lambda r: -r.matches)

    def _rows(self, sums: Iterable[Sums], without: list[Result]) -> list[Row]:
        totals: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
        for sign, rows in ((1, sums), (-1, map(_as_sums, without))):
            for member, *figures in rows:
                totals[member] = [
                    a + sign * b for a, b in zip(totals[member], figures, strict=True)
                ]
        played: list[Member] = [member for member in self.members if totals[member.pk][0]]
        played.sort(key=lambda member: (-totals[member.pk][2], -totals[member.pk][1], member.pk))
        places = ranks([totals[member.pk][2] for member in played])
        return [Row(rank, m.user, *totals[m.pk]) for rank, m in zip(places, played, strict=True)]


def _as_sums(result: Result) -> Sums:
    return result.member_id, 1, result.rank == 1, result.points


def _summed(standings: QuerySet[Standing]) -> Iterable[Sums]:
    return standings.values_list("member").annotate(Sum("matches"), Sum("wins"), Sum("points"))
