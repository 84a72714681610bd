"""Sorting a hand, and picking a card for a showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from django.utils.translation import gettext as _

from games import timestamps
from games.rules import CARDS, Order
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.results import orders_in
from games.table.projections.screens.base import StageScreen
from games.table.projections.tricks import ShownTrick, last_trick
from games.table.records import Table


@dataclass(frozen=True)
class Rival:
    player: Player
    total: int
    last_order: Order  # empty in the first round, and in a showdown


def _rivals(view: PlayerView, last_round: Sequence[Order] = ()) -> list[Rival]:
    seats = zip_longest(view.players, view.running_totals, last_round)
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
    def of(cls, view: PlayerView) -> Self:
        assert view.you
        cards, draft_time = view.own_cards()
        total = view.running_totals[view.players.index(view.you)]
        has_played = view.finished or view.current.tricks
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
    template = "table/stages/sort.html"
    rivals: list[Rival]
    studied: Rival | None  # a double or else the leader, until the player taps another face
    hand: OwnHand
    slots: list[Slot]
    last_order: Order
    showdown: int = 0

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        assert view.you
        hand, last_round = OwnHand.of(view), orders_in(view.result(view.round_number - 1))
        if table.match.is_daily and not last_round:
            last_round = [([(), *view.earlier_orders(player)])[-1] for player in view.players]
        if not hand.cards:  # locked by the seat's last holder, so there is nothing to compare
            last_round = []
        rivals = _rivals(view, last_round)
        doubles = [seat.colour for seat in table.seats if seat.double_of_id]
        of_interest = [rival for rival in rivals if rival.player.colour in doubles] or rivals
        studied = max(of_interest, key=lambda rival: rival.total) if last_round else None
        cards = zip_longest(hand.cards, studied.last_order if studied else ())
        slots = [Slot(number, *pair) for number, pair in enumerate(cards, start=1)]
        last_order = last_round[view.players.index(view.you)] if last_round else ()
        return cls(rivals, studied, hand, slots, last_order)

    @property
    def subtitle(self) -> str:
        return _("Sort your cards")


@dataclass(frozen=True)
class Showdown(StageScreen):
    template = "table/stages/showdown.html"
    rivals: list[Rival]
    hand: OwnHand
    shown: ShownTrick
    showdown: int
    pot: int
    choices: Order = CARDS

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        shown = last_trick(view.current, view.players)
        hand, pot = OwnHand.of(view), view.current.pot
        return cls(_rivals(view), hand, shown, shown.showdown + 1, pot)

    @property
    def subtitle(self) -> str:
        return _("Showdown")
