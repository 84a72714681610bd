"""Rounds with their hands and cards, as plain values: models would cost several times as much."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from games import rules
from games.models import Match, PlayedCard, Round, Seat
from games.rules import TRICKS, Order, RoundResult, Ruleset

ROUND = ("match", "id", "number", "tricks")
CARD = ("hand", "trick", "value", "by_stand_in")
HAND = ("id", "player", "draft", "draft_time", "revealed", "inherited")


@dataclass(slots=True)
class HandRecord:
    id: int
    player_id: int | None = None
    draft: list[int] | None = None
    draft_time: int = 0
    revealed: int = 0
    inherited: int | None = None
    cards: list[int] = field(default_factory=list)  # ten in order, then showdown picks
    stand_in_tricks: set[int] = field(default_factory=set)

    @property
    def by_stand_in(self) -> bool:
        """Whether a stand-in sorted it, and did not just pick in a showdown."""
        return 1 in self.stand_in_tricks


@dataclass(slots=True)
class RoundRecord:
    id: int
    number: int
    tricks: int  # resolved so far
    match: Match
    seats: list[Seat]
    hands: dict[int, HandRecord] = field(default_factory=dict)  # by seat id

    def cards_of(self, seat: Seat) -> list[int]:
        return self.hands[seat.pk].cards

    def draft_of(self, seat: Seat) -> list[int]:
        """It is stored after the cards already played, so one that came too late is empty here."""
        return (self.hands[seat.pk].draft or [])[self.tricks :]

    def has_moved(self, seat: Seat) -> bool:
        """Whether the seat has locked what the round now asks for."""
        return len(self.cards_of(seat)) > self.tricks

    def is_sealed(self, seat: Seat) -> bool:
        """Whether it was locked before the seat changed hands, and so is hidden from its holder."""
        return (self.hands[seat.pk].inherited or 0) > self.tricks

    @property
    def turned(self) -> int:
        """How many tricks the quickest player has turned over."""
        return max(hand.revealed for hand in self.hands.values())

    @property
    def showdown(self) -> int:
        """Which showdown the next move would be for, or 0 while the hands are being sorted."""
        return self.tricks and self.tricks - TRICKS + 1

    @property
    def orders(self) -> tuple[Order, ...]:
        return tuple(tuple(self.cards_of(seat)[:TRICKS]) for seat in self.seats)

    @property
    def picks(self) -> tuple[tuple[int, ...], ...]:
        """The showdowns played so far."""
        return self._played[TRICKS:]

    @property
    def result(self) -> RoundResult:
        if not self.tricks:
            return RoundResult(len(self.seats), (), self.match.ruleset)
        return _score(self.match.rules_version, self.match.ruleset, self._played)

    @property
    def is_over(self) -> bool:
        return self.result.is_over

    @property
    def _played(self) -> tuple[tuple[int, ...], ...]:
        # A seat may have locked a pick that is not played yet.
        return tuple(zip(*map(self.cards_of, self.seats), strict=False))[: self.tricks]


# Everyone at a table asks for the same few rounds again and again.
@lru_cache(maxsize=512)
def _score(
    rules_version: int, ruleset: Ruleset, tricks: tuple[tuple[int, ...], ...]
) -> RoundResult:
    return rules.PLAY_BY_VERSION[rules_version](tricks, ruleset)


def read(
    match_ids: Collection[int], first: int
) -> dict[tuple[int, int, int, int], dict[int, HandRecord]]:
    """Hands by seat id, under their round's values of ROUND.

    The cards are read last, so a resolved round never lacks one.
    """
    stored = Round.objects.filter(match__in=match_ids, number__gte=first)
    rounds: dict[tuple[int, int, int, int], dict[int, HandRecord]] = {}
    hands = {}
    for row in stored.values_list(*ROUND, "hands__seat", *(f"hands__{name}" for name in HAND)):
        of_round, seat_id = rounds.setdefault(row[:4], {}), row[4]
        if seat_id:  # a challenge that everyone has left has no hand
            of_round[seat_id] = hands[row[5]] = HandRecord(*row[5:])
    cards = PlayedCard.objects.filter(hand__round__in=[key[1] for key in rounds])
    for hand, trick, value, by_stand_in in sorted(cards.values_list(*CARD)):
        if hand not in hands:
            continue  # of someone who has joined since the first query
        hands[hand].cards.append(value)
        if by_stand_in:
            hands[hand].stand_in_tricks.add(trick)
    return rounds
