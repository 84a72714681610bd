"""What one viewer may see of a table. Its screens, and the rounds in exports, are cut from this.

History, profiles and exports choose the results of finished matches by `Seat.objects.results_for`.
"""

from functools import cached_property
from typing import NamedTuple, Self

from accounts.models import User
from games.models import Seat
from games.rules import MOST_TRICKS, Order, RoundResult, totals
from games.table.projections.players import Player, players
from games.table.records import Table


class NextHand(NamedTuple):
    round: int
    cards: Order


class PlayerView:
    """A match as far as one viewer has turned it over.

    A watcher has no seat, and sees as far as the quickest player.
    """

    def __init__(self, table: Table, seat: Seat | None, at: tuple[int, int] | None = None) -> None:
        self._table = table
        self.match = table.match
        self.seat = seat
        self.round_number, self.revealed = 0, 0
        if self.match.has_begun:
            self.round_number, self.revealed = at or self._position()

    @classmethod
    def of(cls, table: Table, user: User | None) -> Self:
        return cls(table, table.seat_of(user))

    def _position(self) -> tuple[int, int]:
        if self.seat is None:
            return self._table.furthest()
        number = self.seat.round_number
        return number, self._table.round(number).hands[self.seat.pk].revealed

    @classmethod
    def shared(cls, table: Table, everyone: list[Player], number: int, revealed: int) -> Self:
        """What anyone sees who has got this far. It holds spoilers, but no secret."""
        view = cls(table, None, (number, revealed))
        view.players = everyone
        return view

    @property
    def hints_seen(self) -> list[str]:
        return self.seat.user.hints_seen if self.seat and self.seat.user else []

    @cached_property
    def players(self) -> list[Player]:
        return players(self._table, self.seat)

    @cached_property
    def you(self) -> Player | None:
        return next((player for player in self.players if player.is_you), None)

    def player(self, seat: Seat) -> Player:
        return self.players[self._table.seats.index(seat)]

    def result(self, number: int) -> RoundResult:
        """The part of a round that the viewer has been shown."""
        if not 1 <= number <= self.round_number:
            return RoundResult(len(self._table.seats), (), self.match.ruleset)
        whole = self._table.round(number).result
        return whole if number < self.round_number else whole.up_to(self.revealed)

    @cached_property
    def current(self) -> RoundResult:
        return self.result(self.round_number)

    @property
    def resolved(self) -> int:
        """How many tricks the viewer's round has so far, turned over or not."""
        return self._table.round(self.round_number).tricks if self.round_number else 0

    @property
    def is_sorting(self) -> bool:
        return not self.resolved

    @property
    def is_picking(self) -> bool:
        """Whether the viewer has reached a showdown that still waits for cards."""
        return self.revealed == self.resolved and self.current.needs_showdown

    @property
    def rounds_finished(self) -> int:
        return max(self.round_number - (not self.current.is_over), 0)

    @property
    def has_seen_the_end(self) -> bool:
        return self.rounds_finished == self.match.length

    @property
    def strip(self) -> list[tuple[int, str]]:
        """Each round's number, and whether it is "finished", "now" or "later"."""
        states = {self.round_number: "now"}
        states |= dict.fromkeys(range(1, self.rounds_finished + 1), "finished")
        return [(n, states.get(n, "later")) for n in range(1, self.match.length + 1)]

    @cached_property
    def finished(self) -> list[RoundResult]:
        return [record.result for record in self._table.rounds_up_to(self.rounds_finished)]

    def totals(self, rounds: int | None = None) -> list[int]:
        """One total a seat, over the first rounds or over all that the viewer has finished."""
        return totals(self.finished[:rounds], len(self.players))

    @cached_property
    def running_totals(self) -> list[int]:
        """One total a seat, including the tricks turned over in an unfinished round."""
        unfinished = [self.current] if self.rounds_finished < self.round_number else []
        return totals([*self.finished, *unfinished], len(self.players))

    def stand_in_tricks(self, number: int, player: Player) -> set[int]:
        """The tricks that a stand-in played for the player, of those shown or about to be."""
        played = self._table.round(number).hands[player.seat_id].stand_in_tricks
        return {trick for trick in played if trick <= max(len(self.result(number).tricks), 1)}

    def stood_in(self, number: int, player: Player) -> bool:
        """Whether a stand-in sorted the player's hand."""
        return 1 in self.stand_in_tricks(number, player)

    @property
    def place(self) -> int:
        """How far the viewer has got in the match. A finished round counts as the longest."""
        return self.rounds_finished * MOST_TRICKS + (0 if self.current.is_over else self.revealed)

    def earlier_orders(self, player: Player) -> list[Order]:
        """What a scripted rival played before the match, for the player to study."""
        script = self._table.scripts.get(player.seat_id)
        return [tuple(order) for order in script.earlier] if script else []

    def own_cards(self) -> tuple[Order, int]:
        """What the viewer has locked, drafted or been dealt for the open step, and when drafted.

        It is empty if whoever held the seat before them locked it.
        """
        assert self.seat
        record = self._table.round(self.round_number)
        if record.is_sealed(self.seat):
            return (), 0
        locked = record.cards_of(self.seat)[len(self.current.tricks) :]
        dealt = () if record.showdown else self._table.dealt(self.seat, record.number)
        cards = locked or record.draft_of(self.seat) or dealt
        return tuple(cards), record.hands[self.seat.pk].draft_time

    def next_hand(self) -> NextHand | None:
        """The viewer's deal for the round after theirs, so that going on takes no request."""
        number = self.round_number + 1
        if not (self.seat and 1 < number <= self.match.length):
            return None
        return NextHand(number, self._table.dealt(self.seat, number))
