"""Keeps each seat in its place in its player's inbox."""

from games.models import Seat
from games.table.events import Events, InboxChanged, TableEvent, any_of
from games.table.records import Table


def listen(table: Table, events: Events) -> Events:
    if not any_of(events, TableEvent):
        return []
    moved = [seat for seat in table.seats + table.former if seat.todo != _todo(table, seat)]
    for seat in moved:
        seat.todo = _todo(table, seat)
    for todo in {seat.todo for seat in moved}:
        alike = [seat.pk for seat in moved if seat.todo == todo]
        Seat.objects.filter(pk__in=alike).update(todo=todo)
    return [InboxChanged(seat) for seat in moved]


def _todo(table: Table, seat: Seat) -> str:
    if not seat.is_held or table.match.was_given_up or table.has_seen_the_end(seat):
        return Seat.Todo.NOTHING
    if seat.is_invited:
        return Seat.Todo.ANSWER
    if table.match.in_lobby and not table.match.has_host:
        has_company = any(other is not seat for other in table.present)
        return Seat.Todo.MOVE if has_company else Seat.Todo.WAIT
    if table.match.in_lobby:
        has_everyone = len(table.people) > 1 and not table.invited
        return Seat.Todo.MOVE if has_everyone and seat is table.host else Seat.Todo.WAIT
    # Cards to turn over count as a move, so the inbox does not tell whether a showdown follows.
    needs_a_bot = table.is_short and table.match.has_host and not table.invited
    return Seat.Todo.WAIT if table.has_moved(seat) and not needs_a_bot else Seat.Todo.MOVE
