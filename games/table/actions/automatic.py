"""Moves that no person makes: those of bots and stand-ins.

They are made once the table waits for no person, so a seat can change hands until then, and
bots and stand-ins share one path. They cannot profit from it: `decide` passes on finished
rounds only.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from games import bots
from games.models import Seat
from games.rules import TRICKS
from games.seeded_random import seeded_random
from games.table.actions import rounds, seating
from games.table.events import Events, LineUpSettled, TurnOpened
from games.table.records import Table


@dataclass(frozen=True)
class Plan:
    turn: tuple[int, int]
    moves: dict[int, Sequence[int]]  # by seat id


def are_due(table: Table) -> bool:
    if table.is_short:
        return False
    yet_to_move = [seat for seat in table.seats if not table.has_moved(seat)]
    # Bots never play among themselves: someone must have moved.
    return 0 < len(yet_to_move) < len(table.seats) and not any(s.is_awaited for s in yet_to_move)


def think(table: Table) -> Plan:
    waiting = [seat for seat in table.seats if not table.has_moved(seat)]
    return Plan(_turn(table), {seat.pk: decide(table, seat) for seat in waiting})


def carry_out(table: Table, plan: Plan) -> Events:
    """Do nothing if the table has changed meanwhile: whoever changed it carries on."""
    if not are_due(table) or plan.turn != _turn(table):
        return []
    seats = [seat for seat in table.seats if seat.pk in plan.moves and not table.has_moved(seat)]
    # A person's own unfinished order comes before a stand-in's.
    drafts = {seat: draft for seat in seats if (draft := table.latest.draft_of(seat))}
    planned = {seat: plan.moves[seat.pk] for seat in seats if seat not in drafts}
    return rounds.lay(table, drafts, by_person=True) + rounds.lay(table, planned, by_person=False)


def play_out(table: Table) -> Events:
    """Every move that is left, all at once."""
    settled: Events = [LineUpSettled()] if table.match.is_forming else []
    while not table.is_played_out:
        moves = {seat: decide(table, seat) for seat in table.seats if not table.has_moved(seat)}
        rounds.resolve_if_complete(table, rounds.lay(table, moves, by_person=False))
    return [*settled, TurnOpened()]


def _turn(table: Table) -> tuple[int, int]:
    return table.match.round_number, table.latest.showdown


def decide(table: Table, seat: Seat) -> Sequence[int]:
    match, record = table.match, table.latest
    script = table.scripts.get(seat.pk)
    if script and script.rounds:
        cards: list[int] = script.rounds[match.round_number - 1][record.tricks :]
        if cards:
            return cards[: 1 if record.showdown else TRICKS]
    level, index, seats = seat.level or seating.STAND_IN, table.seats.index(seat), len(table.seats)
    rng = seeded_random(match.code, "move", match.round_number, record.showdown, seat.colour)
    if record.showdown:
        return [bots.choose_pick(level, index, seats, record.picks, rng)]
    history = [earlier.orders for earlier in table.rounds_up_to(match.round_number - 1)]
    if script and script.learned:
        return bots.imitate(script.learned, [orders[index] for orders in history], rng)
    levels = [other.level or None for other in table.seats]
    return bots.order_under(match.ruleset, level, index, seats, history, rng, levels)
