"""Sorting a hand, and picking a card for a showdown."""

from dataclasses import dataclass
from typing import Self

from django.utils import timezone
from django.utils.translation import gettext as _

from games.projections.players import Player
from games.projections.results import orders_in
from games.projections.screens.base import StageScreen
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, last_trick
from games.records import Table
from games.rules import CARDS, Order, totals


@dataclass(frozen=True)
class Rival:
    player: Player
    total: int
    is_done: bool


def rivals(table: Table, sight: Sight) -> list[Rival]:
    # A bot or a stand-in never keeps anyone waiting, so it counts as done from the start.
    seats = zip(table.seats, sight.players, _running_totals(sight), strict=True)
    return [
        Rival(player, total, not seat.is_awaited or table.has_moved(seat))
        for seat, player, total in seats
        if not player.is_you
    ]


def _running_totals(sight: Sight) -> list[int]:
    """With the tricks of a round that is waiting for its showdown."""
    return totals([*sight.finished, sight.current], len(sight.players))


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
        total = _running_totals(sight)[sight.players.index(sight.you)]
        has_played = sight.finished or sight.current.tricks
        now = round(timezone.now().timestamp() * 1000)
        return cls(cards, total if has_played else None, draft_time, now)


@dataclass(frozen=True)
class Slot:
    number: int
    card: int
    scouted: list[tuple[Player, int]]


@dataclass(frozen=True)
class Sorting(StageScreen):
    template = "games/stages/sort.html"
    rivals: list[Rival]
    hand: OwnHand
    slots: list[Slot]
    last_order: Order
    showdown: int = 0

    @classmethod
    def of(cls, table: Table, sight: Sight) -> Self:
        assert sight.you
        hand, last_round = OwnHand.of(sight), orders_in(sight.result(sight.round_number - 1))
        last = dict(zip(sight.players, last_round, strict=False))  # empty in the first round
        last_order = last.pop(sight.you, ())
        slots = [
            Slot(index + 1, card, [(player, order[index]) for player, order in last.items()])
            for index, card in enumerate(hand.cards)
        ]
        return cls(rivals(table, sight), hand, slots, last_order)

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
        return cls(rivals(table, sight), hand, shown, shown.showdown + 1, pot)

    @property
    def subtitle(self) -> str:
        return _("Showdown")
