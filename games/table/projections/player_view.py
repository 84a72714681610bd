"""What one viewer may see of a table. Its screens, and the rounds in exports, are cut from this.

History, profiles and exports choose the results of finished matches by `Seat.objects.results_for`.
"""

from functools import cached_property
from hashlib import sha256
from typing import Self

from django.utils.translation import get_language

from accounts.models import User
from games.models import Seat
from games.rules import TRICKS, Order, RoundResult, totals
from games.table.projections.players import Player, players
from games.table.records import Table


class PlayerView:
    """A match as far as one viewer has turned it over.

    A watcher has no seat, and sees as far as the quickest player.
    """

    def __init__(self, table: Table, seat: Seat | None) -> None:
        self._table = table
        self.match = table.match
        self.seat = seat
        self.round_number, self.revealed = 0, 0
        if self.match.has_begun:
            self.round_number, self.revealed = self._position()

    @classmethod
    def of(cls, table: Table, user: User | None) -> Self:
        return cls(table, table.seat_of(user))

    def _position(self) -> tuple[int, int]:
        if self.seat is None:
            return self._table.furthest()
        number = self.seat.round_number
        return number, self._table.round(number).hands[self.seat.pk].revealed

    def after_the_last_trick(self) -> "PlayerView":
        """This view as it will be once all ten tricks of its resolved round are turned over.

        It holds spoilers but no secret: it can change nobody's play, and "Reveal all" shows it.
        """
        assert self.seat
        assert not self.is_sorting
        later = PlayerView(self._table, self.seat)
        later.revealed, later.players = TRICKS, self.players
        return later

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
            return RoundResult(len(self._table.seats), ())
        whole = self._table.round(number).result
        is_shown = number < self.round_number or self.revealed == TRICKS
        return whole if is_shown else whole.up_to(self.revealed)

    @cached_property
    def current(self) -> RoundResult:
        return self.result(self.round_number)

    @property
    def is_sorting(self) -> bool:
        return not self._table.round(self.round_number).tricks

    @property
    def rounds_finished(self) -> int:
        is_over = self.revealed == TRICKS and not self.current.needs_showdown
        return max(self.round_number - (not is_over), 0)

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

    def fingerprint(self, number: int) -> str:
        """A cache key for a round as shown. It is the same for viewers who have seen as much."""
        seats = [(p.colour, p.name, sorted(self.stand_in_tricks(number, p))) for p in self.players]
        cards = [trick.cards for trick in self.result(number).tricks]
        facts = (get_language(), self.match.rules_version, seats, cards)
        return sha256(repr(facts).encode()).hexdigest()

    def stand_in_tricks(self, number: int, player: Player) -> set[int]:
        """The tricks that a stand-in played for the player, of those shown or about to be."""
        played = self._table.round(number).hands[player.seat_id].stand_in_tricks
        return {trick for trick in played if trick <= max(len(self.result(number).tricks), 1)}

    def stood_in(self, number: int, player: Player) -> bool:
        """Whether a stand-in sorted the player's hand."""
        return 1 in self.stand_in_tricks(number, player)

    @property
    def place(self) -> int:
        """How many of the match's tricks the viewer has turned over."""
        return max(self.round_number - 1, 0) * TRICKS + self.revealed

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
        dealt = () if record.showdown else self._table.dealt(self.seat)
        cards = locked or record.draft_of(self.seat) or dealt
        return tuple(cards), record.hands[self.seat.pk].draft_time
