"""Finished rounds, and the standings that they add up to."""

from dataclasses import dataclass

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
    by_stand_in: bool = False


@dataclass(frozen=True)
class Row:
    trick: Trick
    cells: list[Cell]


@dataclass(frozen=True)
class Results:
    number: int
    players: list[Player]
    rows: list[Row]
    points: tuple[int, ...]
    totals: list[int]
    lost: int
    stand_ins: list[Player]
    ending: ShownTrick


def results(sight: Sight, number: int) -> Results:
    result, players = sight.finished[number - 1], sight.players
    rows = [
        Row(
            trick,
            [
                Cell(
                    player.colour,
                    card,
                    fate(trick, seat),
                    sight.stood_in(number, player, trick.number),
                )
                for seat, (player, card) in enumerate(zip(players, trick.cards, strict=True))
            ],
        )
        for trick in result.tricks
    ]
    return Results(
        number=number,
        players=players,
        rows=rows,
        points=result.points,
        totals=sight.totals(number),
        lost=result.pot,
        stand_ins=[
            p for seat, p in enumerate(players) if any(r.cells[seat].by_stand_in for r in rows)
        ],
        ending=last_trick(result, players),
    )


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


def standings(table: Table, sight: Sight) -> list[Standing]:
    """As far as the viewer has got, best first."""
    totals, is_final = sight.totals(), sight.has_seen_the_end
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
    number: int
    cells: list[Cell]
    by_stand_in: bool


def orders_of(sight: Sight, player: Player) -> list[PastOrder]:
    """One player's finished rounds, for laying one under another."""
    seat = sight.players.index(player)
    return [
        PastOrder(
            number,
            [Cell(player.colour, t.cards[seat], fate(t, seat)) for t in result.tricks[:TRICKS]],
            sight.stood_in(number, player),
        )
        for number, result in enumerate(sight.finished, start=1)
    ]
