"""Finished rounds, and the standings that they add up to."""

from dataclasses import dataclass
from functools import cached_property

from games.rules import TRICKS, Order, RoundResult, Trick, ranks
from games.rules.swaps import Swap, best_swap
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.projections.tricks import fate
from games.table.records import Table


def orders_in(result: RoundResult) -> list[Order]:
    return list(zip(*(trick.cards for trick in result.tricks[:TRICKS]), strict=True))


@dataclass(frozen=True)
class Cell:
    colour: str
    card: int
    fate: str
    by_stand_in: bool
    is_stung: bool = False  # it took a loss


@dataclass(frozen=True)
class Row:
    trick: Trick
    cells: list[Cell]

    @property
    def score_card(self) -> int:
        """The trick's own. A showdown has none."""
        return 0 if self.trick.showdown else self.trick.score_cards[-1]


@dataclass(frozen=True)
class Results:
    """A finished round."""

    view: PlayerView
    number: int

    @property
    def players(self) -> list[Player]:
        return self.view.players

    @property
    def result(self) -> RoundResult:
        return self.view.finished[self.number - 1]

    @property
    def rows(self) -> list[Row]:
        columns = [_cells(self.view, self.number, player) for player in self.players]
        return [
            Row(trick, cells) for trick, *cells in zip(self.result.tricks, *columns, strict=True)
        ]

    @property
    def totals(self) -> list[int]:
        return self.view.totals(self.number)

    @cached_property
    def stand_ins(self) -> list[Player]:
        return [p for p in self.players if self.view.stand_in_tricks(self.number, p)]

    @property
    def swaps(self) -> list[tuple[Player, Swap]]:
        """The one swap that would have paid most, for each player who may be the viewer."""
        orders = orders_in(self.result)
        showdowns = [trick.cards for trick in self.result.tricks[TRICKS:]]
        return [
            (player, swap)
            for seat, player in enumerate(self.players)
            if player.may_be_you
            and (swap := best_swap(orders, showdowns, seat, self.result.ruleset))
        ]

    @property
    def had_a_pot(self) -> bool:
        return any(trick.winner is None for trick in self.result.tricks)


def _cells(view: PlayerView, number: int, player: Player) -> list[Cell]:
    """One player's cards in a finished round."""
    seat, by_stand_in = view.players.index(player), view.stand_in_tricks(number, player)
    return [
        Cell(
            player.colour,
            trick.cards[seat],
            fate(trick, seat),
            trick.number in by_stand_in,
            trick.points_of(seat) < 0,
        )
        for trick in view.finished[number - 1].tricks
    ]


@dataclass(frozen=True)
class Standing:
    rank: int
    player: Player
    points: list[int]
    total: int
    rating_change: int | None


def standings(table: Table, view: PlayerView, *, running: bool = False) -> list[Standing]:
    """The standings as far as the viewer has got. `running` also counts an unfinished round."""
    totals = view.running_totals if running else view.totals()
    is_final = view.has_seen_the_end
    rows = [
        Standing(
            rank=seat.rank if is_final and seat.rank else rank,
            player=view.players[index],
            points=[result.points[index] for result in view.finished],
            total=totals[index],
            rating_change=seat.rating_change if is_final else None,
        )
        for index, (seat, rank) in enumerate(zip(table.seats, ranks(totals), strict=True))
    ]
    return sorted(rows, key=lambda row: row.rank)


@dataclass(frozen=True)
class PastOrder:
    number: int  # or 0, if it was before this match
    cells: list[Cell]
    by_stand_in: bool = False


def orders_of(view: PlayerView, player: Player) -> list[PastOrder]:
    """One player's orders in the finished rounds, after any that their script shows from before."""
    return [before_the_match(player, order) for order in view.earlier_orders(player)] + [
        PastOrder(number, _cells(view, number, player)[:TRICKS], view.stood_in(number, player))
        for number in range(1, view.rounds_finished + 1)
    ]


def before_the_match(player: Player, order: Order) -> PastOrder:
    return PastOrder(0, [Cell(player.colour, card, "", by_stand_in=False) for card in order])
