"""A match as it is stored, secrets and all. Only actions and projections may look."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Any
from zlib import crc32

from django.db import DEFAULT_DB_ALIAS

from accounts.models import User
from games import chance, queries
from games.models import Colour, Hand, Match, Round, Seat
from games.rules import CARDS, TRICKS, Order, RoundResult, play


@dataclass
class RoundRecord:
    row: Round
    seats: list[Seat]
    hands: dict[int, Hand] = field(default_factory=dict)  # by seat id, like the next
    cards: dict[int, list[int]] = field(default_factory=dict)  # ten in order, then showdown picks
    stand_ins: set[tuple[int, int]] = field(default_factory=set)  # seat id and trick

    def add_hand(self, hand: Hand, cards: Iterable[tuple[Any, ...]] = ()) -> None:
        self.hands[hand.seat_id] = hand
        played = self.cards[hand.seat_id] = []
        for trick, value, by_stand_in in cards:
            if trick:
                played.append(value)
            if by_stand_in:
                self.stand_ins.add((hand.seat_id, trick))

    def draft_of(self, seat: Seat) -> list[int]:
        """It is stored after the cards already played, so one that came too late is empty here."""
        return list(self.hands[seat.pk].draft or [])[self.row.tricks :]

    def cards_of(self, seat: Seat) -> list[int]:
        return self.cards.setdefault(seat.pk, [])

    def has_moved(self, seat: Seat) -> bool:
        """Whether the seat has locked what the round now asks for."""
        return len(self.cards_of(seat)) > self.row.tricks

    @property
    def showdown(self) -> int:
        """Which showdown the next move would be for, or 0 while the hands are being sorted."""
        return self.row.tricks and self.row.tricks - TRICKS + 1

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(tuple(self.cards_of(seat)[:TRICKS]) for seat in self.seats)

    @property
    def picks(self) -> tuple[tuple[int, ...], ...]:
        """The showdowns played so far."""
        played = range(TRICKS, self.row.tricks)
        return tuple(tuple(self.cards_of(seat)[n] for seat in self.seats) for n in played)

    @property
    def result(self) -> RoundResult:
        if not self.row.tricks:
            return RoundResult(len(self.seats), ())
        # A seat may have locked a pick that is not played yet.
        tricks = zip(*(self.cards_of(seat) for seat in self.seats), strict=False)
        return _play(tuple(tricks)[: self.row.tricks])

    @property
    def is_over(self) -> bool:
        return self.row.tricks > 0 and not self.result.needs_showdown


# Every tap of every player asks for the same few rounds again.
_play = lru_cache(maxsize=512)(play)


class Table:
    """A match with its seats. Rounds are read when first asked for, any number at once."""

    def __init__(self, match: Match, rows: Iterable[Seat]) -> None:
        self.match = match
        rows = list(rows)
        self.seats = [seat for seat in rows if seat.colour]
        self.former = [seat for seat in rows if not seat.colour]
        self._rounds: dict[int, RoundRecord] = {}

    @classmethod
    def load(cls, code: str, *, lock: bool = False) -> "Table":
        """Raises Match.DoesNotExist."""
        if lock:
            # The seats are read afterwards: whoever held the lock may have changed them.
            for table in tables_of(queries.locked_match(code)):
                return table
            raise Match.DoesNotExist
        seats = queries.seats_with_match(code)
        if not seats:
            raise Match.DoesNotExist
        match = seats[0].match
        table = cls(match, seats)
        if match.is_playing and any(seat.is_invited for seat in table.seats):
            # An invited seat can vanish between two queries, and its hand with it.
            table.round(match.round_number)
            if not Match.objects.filter(pk=match.pk, version=match.version).exists():
                return cls.load(code)
        return table

    def become(self, later: "Table") -> None:
        """Take on the state of a later reading of the same match."""
        vars(self).update(vars(later))

    def row_of(self, user: User | None) -> Seat | None:
        """The user's seat, even if they have left it."""
        rows = self.seats + self.former
        return next((seat for seat in rows if user and seat.user_id == user.pk), None)

    def seat_of(self, user: User | None) -> Seat | None:
        """The seat from which the user may play."""
        seat = self.row_of(user)
        return seat if seat and seat.is_held else None

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_held]

    @property
    def host(self) -> Seat | None:
        """Whoever came first of those who are here. So hosting passes on, and back, by itself."""

        def claim(seat: Seat) -> tuple[object, ...]:
            # In a slow match, being away is the normal thing.
            is_gone = seat.is_away and not self.match.is_slow
            return (is_gone, seat.is_absent, seat.joined_at, seat.pk)

        return min((seat for seat in self.people if not seat.is_invited), key=claim, default=None)

    @property
    def free_colours(self) -> list[str]:
        taken = {seat.colour for seat in self.seats}
        return [colour for colour in Colour.values if colour not in taken]

    def dealt(self, seat: Seat) -> Order:
        """The seat's shuffled cards for the latest round."""
        rng = chance.source(self.match.code, "deal", self.match.round_number, seat.pk)
        return tuple(rng.sample(CARDS, len(CARDS)))

    @property
    def latest(self) -> RoundRecord:
        return self.round(self.match.round_number)

    @property
    def is_played_out(self) -> bool:
        return self.match.round_number == self.match.length and self.latest.is_over

    def has_seen_the_end(self, seat: Seat) -> bool:
        return (
            seat.round_number == self.match.length
            and self.is_played_out
            and self.latest.hands[seat.pk].revealed == TRICKS
        )

    def furthest(self) -> tuple[int, int]:
        """The round and trick that the quickest player has reached. That much is public."""
        if self.match.is_finished:
            return self.match.length, TRICKS
        number = max(seat.round_number for seat in self.seats)
        return number, max(hand.revealed for hand in self.round(number).hands.values())

    def round(self, number: int) -> RoundRecord:
        if number not in self._rounds:
            # With those after it: whoever looks at a round soon asks about the latest.
            read_rounds([self], number, self.match.round_number)
        return self._rounds[number]

    def rounds_up_to(self, last: int) -> list[RoundRecord]:
        return [self.round(number) for number in range(1, last + 1)]

    def add_round(self, row: Round) -> RoundRecord:
        self._rounds[row.number] = RoundRecord(row, self.seats)
        return self._rounds[row.number]

    def has_round(self, number: int) -> bool:
        return number in self._rounds

    @property
    def scene(self) -> int:
        """A number that changes whenever open pages need more than a checkmark.

        It must not depend on any card, nor on whether a showdown, a round or the end is next.
        """
        match = self.match
        facts: list[object] = [match.in_lobby, match.was_given_up, match.step]
        facts += [time and time.timestamp() for time in (match.deadline, match.paused_at)]
        for seat in self.seats:
            facts += [seat.pk, seat.user_id, seat.colour, seat.level, seat.status]
            facts += [seat.is_away, seat.asked_by_id]
        return crc32("|".join(map(str, facts)).encode())

    def news(self) -> dict[str, object]:
        """What the whole room may know, even someone who has not yet turned over a card."""
        done = [seat.colour for seat in self.people if self.has_moved(seat)]
        return {"version": self.match.version, "scene": self.scene, "done": done}

    def has_moved(self, seat: Seat) -> bool:
        return self.match.is_playing and self.latest.has_moved(seat)


def tables_of(matches: Iterable[Match]) -> list[Table]:
    """Many tables for the price of one."""
    matches = list(matches)
    rows: dict[int, list[Seat]] = {match.pk: [] for match in matches}
    for seat in queries.seats(*rows):
        rows[seat.match_id].append(seat)
    return [Table(match, rows[match.pk]) for match in matches]


def read_rounds(tables: Iterable[Table], first: int, last: int) -> None:
    """Rounds that a table has read stay as they are: an action may have changed them."""
    by_match = {table.match.pk: table for table in tables}
    hand_at, card_at = len(queries.ROUND), -len(queries.CARD)
    for values, rows in groupby(queries.cards(first, last, *by_match), lambda row: row[:hand_at]):
        row = Round.from_db(DEFAULT_DB_ALIAS, queries.ROUND, values)
        if by_match[row.match_id].has_round(row.number):
            continue
        record = by_match[row.match_id].add_round(row)
        for values, cards in groupby(rows, lambda row: row[hand_at:card_at]):
            if any(values):
                hand = Hand.from_db(DEFAULT_DB_ALIAS, queries.HAND, values)
                record.add_hand(hand, [card[card_at:] for card in cards])
