"""A club's scores, without the matches whose end the viewer has yet to turn over."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet, Sum

from accounts.models import User
from games import site_time
from games.clubs.evening import EVENING
from games.clubs.models import Club, Member, Moment, Result, Ruling, Season, Standing
from games.clubs.rules.form import Tally
from games.history.rivalries import SHARED_MATCHES, Rivalry
from games.models import Seat
from games.rules import ranks
from games.table.records.table import USER


@dataclass(frozen=True)
class Row:
    rank: int
    user: User
    tally: Tally
    score: Decimal | int  # by which it is ranked: form, or in an old season points


class Scores:
    def __init__(self, club: Club, viewer: User | None) -> None:
        self._club, self._viewer = club, viewer
        own = ("club", "user", "organiser_since", "joined_at", "seen_at")
        shown = (*own, *(f"user__{column}" for column in USER))
        self.members = list(club.members.current().select_related("user").only(*shown))
        self.season = Season.objects.get(club=club, ended_at=None)
        self.unseen = list(Seat.objects.unseen_by(viewer).values_list("match", flat=True))
        self._results = club.results.filter(Ruling.spares_its_match())
        self._hidden = list(self._results.filter(match__in=self.unseen)) if self.unseen else []

    @cached_property
    def tonight(self) -> list[Row]:
        results = self._results.filter(at__gt=site_time.now() - EVENING)
        tallies: dict[int, Tally] = defaultdict(Tally)
        for result in results.exclude(match__in=self.unseen):
            tallies[result.member_id] = tallies[result.member_id].plus(result.tally)
        return _ranked(self.members, tallies)

    @cached_property
    def this_season(self) -> list[Row]:
        return _ranked(self.members, self._tallies_in(self.season))

    @cached_property
    def all_time(self) -> list[Row]:
        standings = Standing.objects.filter(season__club=self._club)
        return _ranked(self.members, _summed(standings, without=self._hidden))

    def matches_of(self, user: User) -> int:
        return next((row.tally.matches for row in self.all_time if row.user == user), 0)

    def final_table(self, season: Season) -> list[Row]:
        """With those who were members when it ended, ranked as they were then."""
        listed = Member.objects.filter(standings__season=season, standings__is_listed=True)
        return _ranked(listed.select_related("user"), self._tallies_in(season), season.by_points)

    def _tallies_in(self, season: Season) -> dict[int, Tally]:
        hidden = [result for result in self._hidden if result.season_id == season.pk]
        return _summed(season.standings.all(), without=hidden)

    @cached_property
    def struck(self) -> int:
        """How many of this season's matches."""
        is_this_seasons = Exists(self.season.results.filter(match=OuterRef("match")))
        rulings = self._club.rulings.filter(is_this_seasons, kind=Ruling.Kind.STRUCK)
        return rulings.exclude(match__in=self.unseen).count()

    @cached_property
    def champions(self) -> list[Standing]:
        titles = Standing.objects.filter(season__club=self._club, is_champion=True)
        settled = titles.exclude(season__in=[result.season_id for result in self._hidden])
        newest_first = settled.order_by("-season__number", "member")
        return list(newest_first.select_related("season", "member__user"))

    @cached_property
    def moments(self) -> list[Moment]:
        standing = self._club.moments.filter(Ruling.spares_its_match())
        records = standing.exclude(match__in=self.unseen).order_by("points", "-pk")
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
        theirs = Result.objects.filter(Ruling.spares_its_match(), match__in=own)
        for rival, match, rank in theirs.values_list("member", "match", "rank"):
            met[rival].append((own[match], rank))
        rivals = [each for each in self.members if each.pk in met and each != member]
        return sorted((Rivalry.of(r.user, met[r.pk]) for r in rivals), key=lambda r: -r.matches)


def _summed(standings: QuerySet[Standing], without: list[Result]) -> dict[int, Tally]:
    sums = standings.values_list("member").annotate(*(Sum(name) for name in Standing.SUMS))
    tallies = defaultdict(Tally, {member: Tally(*figures) for member, *figures in sums})
    for result in without:
        tallies[result.member_id] = tallies[result.member_id].plus(result.tally, times=-1)
    return tallies


def _ranked(
    members: Iterable[Member], tallies: dict[int, Tally], by_points: bool = False
) -> list[Row]:
    played = {m: tally for m in members if (tally := tallies.get(m.pk)) and tally.matches}
    scores = {m: tally.points if by_points else tally.form for m, tally in played.items()}
    order = sorted(played, key=lambda member: (-scores[member], -played[member].wins, member.pk))
    places = ranks([int(10 * scores[member]) for member in order])
    return [Row(n, m.user, played[m], scores[m]) for n, m in zip(places, order, strict=True)]
