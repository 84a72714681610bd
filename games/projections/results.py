"""Finished rounds, and the standings that they add up to."""

from dataclasses import dataclass
from functools import cached_property

from games.projections.players import Player
from games.projections.sight import Sight
from games.projections.tricks import ShownTrick, fate, last_trick
from games.records import Table
from games.rules import TRICKS, Order, RoundResult, Trick, ranks
from games.rules.swaps import Swap, best_swap


def orders_in(result: RoundResult) -> list[Order]:
    return list(zip(*(trick.cards for trick in result.tricks[:TRICKS]), strict=True))


@dataclass(frozen=True)
class Cell:
    colour: str
    card: int
    fate: str
    by_stand_in: bool


@dataclass(frozen=True)
class Row:
    trick: Trick
    cells: list[Cell]


@dataclass(frozen=True)
class Results:
    """A finished round. Its rows are the same for everyone, so they are made only if not cached."""

    sight: Sight
    number: int

    @property
    def players(self) -> list[Player]:
        return self.sight.players

    @property
    def result(self) -> RoundResult:
        return self.sight.finished[self.number - 1]

    @property
    def fingerprint(self) -> str:
        return self.sight.fingerprint(self.number)

    @property
    def rows(self) -> list[Row]:
        columns = [_cells(self.sight, self.number, player) for player in self.players]
        return [
            Row(trick, cells) for trick, *cells in zip(self.result.tricks, *columns, strict=True)
        ]

    @property
    def totals(self) -> list[int]:
        return self.sight.totals(self.number)

    @cached_property
    def stand_ins(self) -> list[Player]:
        return [p for p in self.players if self.sight.stand_in_tricks(self.number, p)]

    @cached_property
    def showdown(self) -> ShownTrick | None:
        """The last, if there was any."""
        return last_trick(self.result, self.players) if len(self.result.tricks) > TRICKS else None

    @property
    def had_a_pot(self) -> bool:
        return any(trick.winner is None for trick in self.result.tricks)


def _cells(sight: Sight, number: int, player: Player) -> list[Cell]:
    """One player's cards in a finished round."""
    seat, by_stand_in = sight.players.index(player), sight.stand_in_tricks(number, player)
    return [
        Cell(player.colour, trick.cards[seat], fate(trick, seat), trick.number in by_stand_in)
        for trick in sight.finished[number - 1].tricks
    ]


def one_swap_away(sight: Sight, number: int) -> Swap | None:
    if sight.you is None:
        return None
    result = sight.finished[number - 1]
    showdowns = [trick.cards for trick in result.tricks[TRICKS:]]
    return best_swap(orders_in(result), showdowns, sight.players.index(sight.you))


@dataclass(frozen=True)
class Standing:
    rank: int
    player: Player
    points: list[int]
    total: int
    rating_change: int | None
    has_left: bool


def standings(table: Table, sight: Sight, *, running: bool = False) -> list[Standing]:
    """As far as the viewer has got, best first. Only running ones count an unfinished round."""
    totals = sight.running_totals if running else sight.totals()
    is_final = sight.has_seen_the_end
    rows = [
        Standing(
            rank=seat.rank if is_final and seat.rank else rank,
            player=sight.players[index],
            points=[result.points[index] for result in sight.finished],
            total=totals[index],
            rating_change=seat.rating_change if is_final else None,
            has_left=seat.has_left,
        )
        for index, (seat, rank) in enumerate(zip(table.seats, ranks(totals), strict=True))
    ]
    return sorted(rows, key=lambda row: row.rank)


@dataclass(frozen=True)
class PastOrder:
    number: int  # or 0, if it was before this match
    cells: list[Cell]
    by_stand_in: bool = False


def orders_of(sight: Sight, player: Player) -> list[PastOrder]:
    """One player's finished rounds, for laying one under another."""
    return [before_the_match(player, order) for order in sight.earlier_orders(player)] + [
        PastOrder(number, _cells(sight, number, player)[:TRICKS], sight.stood_in(number, player))
        for number in range(1, sight.rounds_finished + 1)
    ]


def before_the_match(player: Player, order: Order) -> PastOrder:
    return PastOrder(0, [Cell(player.colour, card, "", by_stand_in=False) for card in order])
