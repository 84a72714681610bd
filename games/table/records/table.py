"""A match with its seats."""

from collections.abc import Collection, Iterable
from functools import cached_property

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import BenchPlace, Colour, Match, Script, Seat, SeatRequest
from games.rules import CARDS, Order
from games.rules.duel import DUEL
from games.seeded_random import seeded_random
from games.table.records import rounds
from games.table.records.rounds import RoundRecord

# All that a table needs to know of its players. Building a query costs by the column.
USER = ("username", "nickname", "kind", "face", "is_active", "hints_seen", "silenced_until")


class Table:
    """Its rounds are read when first asked for, any number at once."""

    def __init__(self, match: Match, rows: Iterable[Seat]) -> None:
        self.match = match
        rows = list(rows)
        self.seats = [seat for seat in rows if seat.colour]
        self.former = [seat for seat in rows if not seat.colour]
        self.rounds: dict[int, RoundRecord] = {}  # those read so far, by number

    @classmethod
    def load(cls, code: str) -> "Table":
        """Raises Match.DoesNotExist."""
        seats = list(_with_users(Seat.objects.filter(match__code=code).select_related("match")))
        match = seats[0].match if seats else Match.objects.get(code=code)
        table = cls(match, seats)
        if match.is_playing and match.is_forming:
            # A seat can come or go between two queries, and its hand with it.
            table.round(1)
            if not Match.objects.filter(pk=match.pk, version=match.version).exists():
                return cls.load(code)
        return table

    @classmethod
    def lock(cls, code: str) -> "Table":
        """Until the transaction ends. SQLite has no row locks: its transactions take turns."""
        (table,) = tables_of([Match.objects.select_for_update(no_key=True).get(code=code)])
        return table

    def row_of(self, user: User | None) -> Seat | None:
        """The user's seat, even if they have left it."""
        rows = self.seats + self.former
        return next((seat for seat in rows if user and seat.user_id == user.pk), None)

    def seat_of(self, user: User | None) -> Seat | None:
        """The seat from which the user may play."""
        seat = self.row_of(user)
        return seat if seat and seat.is_held else None

    def has_removed(self, user: User | None) -> bool:
        if row := self.row_of(user):
            return row.was_removed
        return user is not None and self.match.bans.filter(user=user).exists()

    @property
    def is_short(self) -> bool:
        return len(self.seats) < self.match.ruleset.fewest_seats

    @property
    def free_seats(self) -> int:
        return self.match.ruleset.most_seats - len(self.seats)

    @property
    def is_duel(self) -> bool:
        return DUEL in self.match.ruleset.house_rules

    @property
    def could_duel(self) -> bool:
        """Whether its host may have the two play, and not wait for a third."""
        return self.match.has_host and self.is_short and len(self.seats) == 2

    @property
    def invited(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_invited]

    @cached_property
    def bench(self) -> list[BenchPlace]:
        """In the order in which they get a seat."""
        if not self.match.bench_size:
            return []
        in_turn = (F("next_since").asc(nulls_last=True), "pk")
        return list(self.match.bench.select_related("user").order_by(*in_turn))

    @property
    def company(self) -> list[User]:
        """The people in the seats and on the bench."""
        return [s.user for s in self.people if s.user] + [place.user for place in self.bench]

    @property
    def voices(self) -> list[User]:
        """The company, and whoever said something here and has gone."""
        authors = User.objects.filter(pk__in=self.match.lines.values("author")).order_by("pk")
        return list(dict.fromkeys([*self.company, *authors]))

    @property
    def everyone(self) -> list[User]:
        """All whose names the table shows, apart from closed accounts."""
        seated = [seat.user for seat in self.seats if seat.user]
        asking = [request.user for request in self.requests]
        return [user for user in dict.fromkeys([*seated, *self.voices, *asking]) if user.is_active]

    def is_in_company(self, user: User | None) -> bool:
        return bool(self.seat_of(user) or self.bench_place_of(user))

    def bench_place_of(self, user: User | None) -> BenchPlace | None:
        return next((place for place in self.bench if user and place.user_id == user.pk), None)

    @cached_property
    def requests(self) -> list[SeatRequest]:
        """Those that await an answer, oldest first."""
        if not self.match.asked_at:
            return []
        return list(self.match.requests.filter(answer="").select_related("user").order_by("pk"))

    @cached_property
    def scripts(self) -> dict[int, Script]:
        return Script.objects.filter(seat__in=self.seats).in_bulk() if self.match.is_solo else {}

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_held]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.people if not (seat.is_away or seat.is_invited)]

    @property
    def unattended(self) -> list[Seat]:
        """Those whose player is away, and has left no locked hand behind."""
        return [seat for seat in self.people if seat.is_away and not self.has_moved(seat)]

    @property
    def player_ids(self) -> list[int]:
        return [seat.user_id for seat in self.people if seat.user_id]

    @property
    def opener(self) -> Seat | None:
        """Whoever came first, of those who still play."""
        seated = (seat for seat in self.people if not seat.is_invited)
        return min(seated, key=lambda seat: (seat.joined_at, seat.pk), default=None)

    @property
    def host(self) -> Seat | None:
        """The opener, or while they are away whoever came next. Nobody, if the site dealt."""
        return self.host_besides(None)

    def host_besides(self, seat_id: int | None) -> Seat | None:
        match = self.match
        is_away_normal = match.is_slow or (match.is_played_over_days and not match.in_lobby)

        def claim(seat: Seat) -> tuple[object, ...]:
            return (seat.is_away and not is_away_normal, seat.is_absent, seat.joined_at, seat.pk)

        able = (seat for seat in self.people if not seat.is_invited and seat.pk != seat_id)
        return min(able, key=claim, default=None) if match.has_host else None

    @property
    def free_colours(self) -> list[str]:
        taken = {seat.colour for seat in self.seats}
        return [colour for colour in Colour.values if colour not in taken]

    def colour_for(self, user: User | None) -> str:
        """Their favourite if it is free, or else the first that is. Empty if none is."""
        free = self.free_colours
        if user and user.favourite_colour in free:
            return user.favourite_colour
        return free[0] if free else ""

    @property
    def faces(self) -> set[str]:
        return {seat.user.face for seat in self.seats if seat.user}

    def dealt(self, seat: Seat, number: int) -> Order:
        """The seat's shuffled cards for a round, up to the one after the latest.

        A player learns them a round ahead, so a new holder gets new shuffles for two rounds.
        """
        holder = [seat.joined_at.timestamp()] if self.has_changed_hands(seat, number) else []
        rng = seeded_random(self.match.code, "deal", number, seat.pk, *holder)
        return tuple(rng.sample(CARDS, len(CARDS)))

    def has_changed_hands(self, seat: Seat, number: int) -> bool:
        """In that round, or the one before."""
        recent = [n for n in (number - 1, number) if 1 <= n <= self.match.round_number]
        return any(self.round(n).hands[seat.pk].inherited is not None for n in recent)

    @property
    def latest(self) -> RoundRecord:
        return self.round(self.match.round_number)

    @property
    def rounds_resolved(self) -> int:
        """Those whose ten tricks are played, whether or not a showdown follows."""
        return self.match.round_number - (not self.latest.tricks)

    @property
    def is_played_out(self) -> bool:
        return self.match.round_number == self.match.length and self.latest.is_over

    @property
    def is_last_round_played(self) -> bool:
        """Its ten tricks. Unlike `is_played_out`, this does not tell whether a showdown follows."""
        return self.match.round_number == self.match.length and self.latest.tricks > 0

    def has_moved(self, seat: Seat) -> bool:
        return self.match.is_playing and self.latest.has_moved(seat)

    @property
    def done(self) -> list[str]:
        """The colours of the people who have locked. The whole room may know that much."""
        return [seat.colour for seat in self.people if self.has_moved(seat)]

    def has_locked_besides(self, seat: Seat | None) -> bool:
        """Whether any other person has locked, and so relies on the settings as they are."""
        return any(self.has_moved(other) for other in self.people if other is not seat)

    def has_seen_the_end(self, seat: Seat) -> bool:
        return (
            seat.round_number == self.match.length
            and self.is_played_out
            and self.latest.hands[seat.pk].revealed == self.latest.tricks
        )

    def furthest(self) -> tuple[int, int]:
        """The round and trick that the quickest player has reached. That much is public."""
        if self.match.is_finished:
            return self.match.length, self.latest.tricks
        number = max(seat.round_number for seat in self.seats)
        return number, self.round(number).turned

    def round(self, number: int) -> RoundRecord:
        if number not in self.rounds:
            # With those after it: whoever looks at a round soon asks about the latest.
            read_rounds([self], first=number)
        return self.rounds[number]

    def rounds_up_to(self, last: int) -> list[RoundRecord]:
        return [self.round(number) for number in range(1, last + 1)]


def tables_of(matches: Iterable[Match]) -> list[Table]:
    """Their tables, in one query."""
    matches = list(matches)
    if not matches:
        return []  # Django would skip the query, but only after building it
    rows: dict[int, list[Seat]] = {match.pk: [] for match in matches}
    for seat in _with_users(Seat.objects.filter(match__in=rows)):
        rows[seat.match_id].append(seat)
    return [Table(match, rows[match.pk]) for match in matches]


def _with_users(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    unused = (f"user__{f.name}" for f in User._meta.concrete_fields if f.name not in ("id", *USER))
    return seats.select_related("user").defer(*unused, "beat", "came_from").order_by("pk")


def read_rounds(tables: Collection[Table], first: int = 1) -> None:
    """Rounds that a table has read stay as they are: an action may have changed them."""
    by_match = {table.match.pk: table for table in tables if first not in table.rounds}
    if not by_match:
        return
    for (match_id, pk, number, tricks), hands in rounds.read(by_match, first).items():
        table = by_match[match_id]
        record = RoundRecord(pk, number, tricks, table.match, table.seats, hands)
        table.rounds.setdefault(number, record)
