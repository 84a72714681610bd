"""A league as one viewer may see it. Each region of its page is a value, as on the club's."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from accounts.models import User
from games import site_time
from games.clubs.league import scoring, taking_out
from games.clubs.league.scoring import Place, Score
from games.clubs.models import Fixture, League, Matchday, Member, Player, Ruling
from games.models import Seat

RECENT, COMING = 3, 2  # matchdays
RULINGS = 20


class Dates(NamedTuple):
    start: datetime
    end: datetime


def dates_of(league: League, matchdays: list[Matchday]) -> dict[Matchday, Dates]:
    """A matchday that waits for a game night has none."""
    dates = {m: Dates(m.starts_at, m.ends_at) for m in matchdays if m.starts_at and m.ends_at}
    if rhythm := league.rhythm:
        for n, matchday in enumerate(m for m in matchdays if not m.starts_at):
            dates[matchday] = Dates(rhythm.after(n).start, rhythm.after(n).end)
    return dates


@dataclass(frozen=True)
class Card:
    """Where the league stands, and the viewer's table in it."""

    title: str
    length: int
    number: int  # the matchday that is on or next, or 0 once the league is over
    people: tuple[User, ...]  # the viewer's rivals, or the champions
    is_on: bool = False
    time: datetime | None = None  # until which it is on, or from which
    code: str = ""  # of the viewer's match, until they have seen its end
    is_your_move: bool = False
    is_main: bool = False
    offers_another: bool = False
    leads_to_league: bool = False


@dataclass(frozen=True)
class Row:
    rank: int
    user: User
    climbed: int
    recent: tuple[int | None, ...]  # their ranks at the latest matchdays' tables
    points: int
    is_in: bool
    is_taken_out: bool

    @property
    def fell(self) -> int:
        return -self.climbed


@dataclass(frozen=True)
class Ranking:
    rows: tuple[Row, ...]
    you: User | None
    left_out: bool


@dataclass(frozen=True)
class Upcoming:
    number: int
    start: datetime | None
    rivals: tuple[User, ...]


@dataclass(frozen=True)
class Seating:
    """One table of a matchday."""

    people: list[tuple[User, Score | None]]
    code: str = ""


class Dealt(NamedTuple):
    player: int
    matchday: int
    table: int
    code: str | None
    todo: str | None


class LeagueView:
    """Read once for any number of viewers. It leaves out the results of the `unseen` matches."""

    def __init__(self, league: League, members: Iterable[Member], unseen: Collection[int]) -> None:
        self.league, self._unseen = league, unseen
        self._current_members = {member.pk for member in members}
        self.matchdays = list(league.matchdays.all())
        self.current = next((m for m in self.matchdays if m.starts_at and not m.is_closed), None)
        self.to_come = [matchday for matchday in self.matchdays if not matchday.starts_at]
        self.dates = dates_of(league, self.matchdays)
        players = league.players.select_related("member__user")
        self._players = {player.pk: player for player in players}
        self._by_user = {player.member.user_id: player for player in self._players.values()}

    @cached_property
    def roster(self) -> list[int]:
        """Users' ids."""
        return [user for user, player in self._by_user.items() if self._is_in(player)]

    @cached_property
    def dropped_out(self) -> set[int]:
        """Users who went of their own accord, and whom no organiser can put back."""
        return {user for user, p in self._by_user.items() if not (p.is_in or p.is_taken_out)}

    def card(self, user_id: int | None) -> Card:
        league, player = self.league, self._by_user.get(user_id or 0)
        # A match whose end they have yet to see is shown as still on, even if the league is over.
        own = self._waiting.get(player.pk) if player else None
        if matchday := (self.matchdays[own.matchday - 1] if own else self.current):
            end, shown = self.dates[matchday].end, own or self._dealt_now(player)
            return Card(
                league.title,
                league.length,
                matchday.number,
                self._users(self._tables[shown.matchday, shown.table], but=player) if shown else (),
                is_on=True,
                time=end if end > site_time.now() and not matchday.is_live else None,
                code=own.code or "" if own else "",
                is_your_move=own is not None and own.todo == Seat.Todo.MOVE,
            )
        if following := self.upcoming(user_id)[:1]:
            number, rivals, start = following[0].number, following[0].rivals, following[0].start
            return Card(league.title, league.length, number, rivals, time=start)
        champions = (pk for pk, each in self._players.items() if each.is_champion)
        return Card(league.title, league.length, 0, self._users(champions))

    def ranking(self, user: User | None, most: int | None) -> Ranking:
        shown = self._rows[:most]
        own = [row for row in self._rows if row.user == user]
        rows = (*shown, *(row for row in own if row not in shown))
        return Ranking(rows, user if own else None, len(rows) < len(self._rows))

    def upcoming(self, user_id: int | None) -> tuple[Upcoming, ...]:
        player = self._by_user.get(user_id or 0)

        def of(matchday: Matchday) -> Upcoming:
            own = (table for table in matchday.plan if player and player.pk in table)
            table: list[int] = next(own, [])
            start = self.dates[matchday].start if matchday in self.dates else None
            return Upcoming(matchday.number, start, self._users(table, but=player))

        return tuple(map(of, self.to_come[:COMING]))

    def seatings(self, matchday: Matchday, user: User) -> list[Seating]:
        """The viewer's table comes first."""
        tables = dict(enumerate(matchday.plan))
        codes: dict[int, str] = {}
        fixtures = matchday.fixtures.order_by("table", "pk")
        for table, player, code in fixtures.values_list("table", "player", "seat__match__code"):
            tables.setdefault(table, []).append(player)
            codes[table] = code or codes.get(table, "")
        found = []
        for table, players in tables.items():
            known = [self._players[pk] for pk in players if pk in self._players]
            people = [(p.member.user, self._scores[p.pk].get(matchday.number)) for p in known]
            people.sort(key=lambda each: -each[1].points if each[1] else 0)
            found.append(Seating(people, codes.get(table, "")))
        return sorted(found, key=lambda seating: all(each != user for each, _ in seating.people))

    @cached_property
    def _scores(self) -> dict[int, dict[int, Score]]:
        return scoring.scores_of(self.league, self._unseen)

    @cached_property
    def _rows(self) -> list[Row]:
        players = self._players.values()
        if self.league.ended_at:
            listed = [player for player in players if player.is_listed]
        else:
            listed = [player for player in players if player.member_id in self._current_members]
        recent = sorted({number for own in self._scores.values() for number in own})[-RECENT:]

        def row(place: Place) -> Row:
            ranks = tuple(place.scores[n].rank if n in place.scores else None for n in recent)
            player = place.player
            user, is_in, is_taken_out = player.member.user, player.is_in, player.is_taken_out
            return Row(place.rank, user, place.climbed, ranks, place.points, is_in, is_taken_out)

        return [row(place) for place in scoring.places(listed, self._scores)]

    @cached_property
    def _dealt(self) -> list[Dealt]:
        """Those of the matchday that is on, and of the matches that someone has yet to see."""
        fixtures = Fixture.objects.filter(matchday__league=self.league)
        shown = fixtures.filter(matchday=self.current) if self.current else fixtures.none()
        if self._unseen:
            shown |= fixtures.filter(seat__match__in=self._unseen)
        columns = ("player", "matchday__number", "table", "seat__match__code", "seat__todo")
        rows = shown.order_by("matchday__number", "pk").values_list(*columns)
        return [Dealt(*row) for row in rows]

    @cached_property
    def _tables(self) -> dict[tuple[int, int], list[int]]:
        tables: dict[tuple[int, int], list[int]] = {}
        for each in self._dealt:
            tables.setdefault((each.matchday, each.table), []).append(each.player)
        return tables

    @cached_property
    def _waiting(self) -> dict[int, Dealt]:
        """Each player's latest match that is not over for them."""
        return {each.player: each for each in self._dealt if each.todo}

    def _dealt_now(self, player: Player | None) -> Dealt | None:
        return next((each for each in self._dealt if player and each.player == player.pk), None)

    def _is_in(self, player: Player) -> bool:
        return player.is_in and player.member_id in self._current_members

    def _users(self, players: Iterable[int], but: Player | None = None) -> tuple[User, ...]:
        known = (self._players.get(pk) for pk in players)
        return tuple(player.member.user for player in known if player and player != but)


def rulings_in(league: League) -> list[tuple[Ruling, bool]]:
    """Each with whether it costs its organiser the title. No number of others hides those."""
    rulings = league.rulings.select_related("by__user", "member__user", "guest")
    costly = taking_out.forfeits(league)
    return [(each, each in costly) for each in rulings.order_by("-of_a_rival", "-pk")[:RULINGS]]
