"""How far a seat has turned its cards over."""

from games.models import Hand, Seat
from games.rules import TRICKS
from games.table.events import CursorMoved, Events, LastTrickTurned
from games.table.records import Table


def catch_up(table: Table, seat: Seat) -> Events:
    """Skip to the last round that was played, but turn over nothing that nobody has seen."""
    if not table.match.has_begun:
        return []
    number = table.rounds_resolved
    if table.match.turns_together:
        number = min(number, table.furthest()[0])
    is_behind = number >= seat.round_number
    return move_to(table, seat, number, table.round(number).turned) if is_behind else []


def skip_to_the_end(table: Table, seat: Seat) -> Events:
    """For someone who goes when all is played. They spoil nothing for a table that is turning."""
    match = table.match
    if match.turns_together and match.is_playing and set(table.present) - {seat}:
        return catch_up(table, seat)
    is_behind = match.has_begun and table.rounds_resolved >= seat.round_number
    return finish_round(table, seat, table.rounds_resolved) if is_behind else []


def finish_round(table: Table, seat: Seat, number: int) -> Events:
    return move_to(table, seat, number, table.round(number).tricks)


def enter_round(table: Table, seat: Seat, number: int) -> Events:
    """Go on to this round, if it is the seat's next. Its page may not have said so yet."""
    if not seat.round_number + 1 == number <= table.match.round_number:
        return []
    before = table.round(number - 1)
    if table.match.turns_together and before.turned < before.tricks:
        return []
    return finish_round(table, seat, before.number) + move_to(table, seat, number, 0)


def move_to(table: Table, seat: Seat, round_number: int, trick: int) -> Events:
    """A cursor only ever moves forward, so its reports may come twice and in any order."""
    hand = table.round(round_number).hands[seat.pk]
    if round_number == seat.round_number and trick <= hand.revealed:
        return []
    if trick > hand.revealed:
        hand.revealed = trick
        Hand.objects.filter(pk=hand.id, revealed__lt=trick).update(revealed=trick)
    if round_number > seat.round_number:
        seat.round_number = round_number
        behind = Seat.objects.filter(pk=seat.pk, round_number__lt=round_number)
        behind.update(round_number=round_number)
    events: Events = [CursorMoved(table.match.code, seat.user_id, round_number, trick)]
    if round_number == table.match.length and trick >= TRICKS:
        events.append(LastTrickTurned())
    return events
