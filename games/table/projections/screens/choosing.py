"""Sorting a hand, and picking a card for a showdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Self

from django.utils.translation import gettext as _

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


@dataclass(frozen=True)
class Choosing:
    seats: list[Rival]
    cards: Order
    draft_time: int
    has_totals: bool

    @property
    def rivals(self) -> list[Rival]:
        return [seat for seat in self.seats if not seat.player.is_you]

    @property
    def own(self) -> list[Rival]:
        """The viewer's seat, or in markup for everyone, each that could be."""
        return [seat for seat in self.seats if seat.player.may_be_you]


def _seats(view: PlayerView, last_round: Sequence[Order] = ()) -> list[Rival]:
    seats = zip_longest(view.players, view.running_totals, last_round)
    return [Rival(player, total, order or ()) for player, total, order in seats]


@dataclass(frozen=True)
class Slot:
    number: int
    worth: int
    card: int
    scouted: int | None  # what the rival who is being studied played here

    @property
    def label(self) -> str:
        return _("Slot %(slot)s: card %(card)s") % {"slot": self.number, "card": self.card}

    @property
    def description(self) -> str:
        """The ids of what a screen reader says after the label."""
        ids = [f"worth-{self.number}"] if self.worth < 0 else []
        return " ".join([*ids, "studied", f"scouted-{self.number}"] if self.scouted else ids)


@dataclass(frozen=True)
class Sorting(Choosing, StageScreen):
    template = "table/stages/sort.html"
    # Until the player taps another face, a double or else the leader is studied. The second is
    # for the leader's own page.
    to_study: list[Rival]
    score_cards: tuple[int, ...]
    showdown: int = 0

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        # In markup for everyone, each page lays its own deal over these.
        cards, draft_time = view.own_cards() if view.seat else (CARDS, 0)
        last_round = orders_in(view.result(view.round_number - 1))
        if table.match.is_daily and not last_round:
            studied = map(view.earlier_orders, view.players)
            last_round = [orders[-1] if orders else () for orders in studied]
        if not cards:  # locked by the seat's last holder, so there is nothing to compare
            last_round = []
        seats = _seats(view, last_round)
        doubles = [seat.colour for seat in table.seats if seat.double_of_id]
        to_study = sorted(
            (seat for seat in seats if seat.last_order and not seat.player.is_you),
            key=lambda seat: (seat.player.colour not in doubles, -seat.total),
        )
        return cls(
            seats,
            cards,
            draft_time,
            bool(view.finished),
            to_study[:2],
            table.match.ruleset.score_cards,
        )

    @property
    def studied(self) -> Rival | None:
        return self.to_study[0] if self.to_study else None

    @property
    def slots(self) -> list[Slot]:
        cards = zip_longest(self.cards, self.studied.last_order if self.studied else ())
        return [Slot(n + 1, self.score_cards[n], *pair) for n, pair in enumerate(cards)]

    @property
    def subtitle(self) -> str:
        return _("Sort your cards")


@dataclass(frozen=True)
class Showdown(Choosing, StageScreen):
    template = "table/stages/showdown.html"
    shown: ShownTrick
    choices: Order = CARDS

    @classmethod
    def of(cls, table: Table, view: PlayerView) -> Self:
        cards, draft_time = view.own_cards() if view.seat else ((), 0)
        shown = last_trick(view.current, view.players)
        return cls(_seats(view), cards, draft_time, has_totals=True, shown=shown)

    @property
    def showdown(self) -> int:
        return self.shown.showdown + 1

    @property
    def subtitle(self) -> str:
        return _("Showdown")
