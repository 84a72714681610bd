"""Sorting a hand, and picking a card for a showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from django.utils.translation import gettext as _

from games import timestamps
from games.projections.players import Player
from games.projections.results import orders_in
from games.projections.screens.base import StageScreen
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import Table
from games.rules import CARDS, Order


@dataclass(frozen=True)
class Rival:
    player: Player
    total: int
    last_order: Order  # empty in the first round, and in a showdown


def _rivals(sight: Sight, last_round: Sequence[Order] = ()) -> list[Rival]:
    seats = zip_longest(sight.players, sight.running_totals, last_round)
    return [
        Rival(player, total, order or ()) for player, total, order in seats if not player.is_you
    ]


@dataclass(frozen=True)
class OwnHand:
    cards: Order
    total: int | None
    # Milliseconds by the server's clock, which stamps all drafts.
    draft_time: int
    now: int

    @classmethod
    def of(cls, sight: Sight) -> Self:
        assert sight.you
        cards, draft_time = sight.own_cards()
        total = sight.running_totals[sight.players.index(sight.you)]
        has_played = sight.finished or sight.current.tricks
        now = timestamps.now()
        return cls(cards, total if has_played else None, draft_time, now)


@dataclass(frozen=True)
class Slot:
    number: int
    card: int
    scouted: int | None  # what the rival who is being studied played here

    @property
    def label(self) -> str:
        return _("Slot %(slot)s: card %(card)s") % {"slot": self.number, "card": self.card}


@dataclass(frozen=True)
class Sorting(StageScreen):
    template = "games/stages/sort.html"
    rivals: list[Rival]
    studied: Rival | None  # a double or else the leader, until the player taps another face
    hand: OwnHand
    slots: list[Slot]
    last_order: Order
    showdown: int = 0

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        assert sight.you
        hand, last_round = OwnHand.of(sight), orders_in(sight.result(sight.round_number - 1))
        if table.match.is_daily and not last_round:
            last_round = [([(), *sight.earlier_orders(player)])[-1] for player in sight.players]
        rivals = _rivals(sight, last_round)
        doubles = [seat.colour for seat in table.seats if seat.double_of_id]
        of_interest = [rival for rival in rivals if rival.player.colour in doubles] or rivals
        studied = max(of_interest, key=lambda rival: rival.total) if last_round else None
        cards = zip_longest(hand.cards, studied.last_order if studied else ())
        slots = [Slot(number, *pair) for number, pair in enumerate(cards, start=1)]
        last_order = last_round[sight.players.index(sight.you)] if last_round else ()
        return cls(rivals, studied, hand, slots, last_order)

    @property
    def subtitle(self) -> str:
        return _("Sort your cards")


@dataclass(frozen=True)
class Showdown(StageScreen):
    template = "games/stages/showdown.html"
    rivals: list[Rival]
    hand: OwnHand
    shown: ShownTrick
    showdown: int
    pot: int
    choices: Order = CARDS

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        shown = last_trick(sight.current, sight.players)
        hand, pot = OwnHand.of(sight), sight.current.pot
        return cls(_rivals(sight), hand, shown, shown.showdown + 1, pot)

    @property
    def subtitle(self) -> str:
        return _("Showdown")
