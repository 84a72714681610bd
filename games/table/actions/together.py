"""A table that turns its tricks over together. For use under the match's lock.

It has one place in a round: the furthest that any of its hands has been turned.
"""

from datetime import timedelta

from games import site_time
from games.models import Hand
from games.table.actions.cursors import move_to
from games.table.events import CursorMoved, Events, any_of
from games.table.records import Table

TURNS_BY_ITSELF_AFTER = timedelta(seconds=6)


def turn(table: Table, round_number: int, up_to: int) -> Events:
    """A tap names the trick that it wants, and only the next one moves the table.

    So two taps at once turn one trick, and a phone that has been offline skips none.
    """
    record = table.round(round_number)
    place = record.turned + (record.turned + 1 == up_to <= record.tricks)
    here = [seat for seat in table.people if seat.round_number == round_number]
    events = [event for seat in here for event in move_to(table, seat, round_number, place)]
    # Whoever comes to this round later finds it where the table is.
    behind = [hand for hand in record.hands.values() if hand.revealed < place]
    for hand in behind:
        hand.revealed = place
    Hand.objects.filter(pk__in=[hand.id for hand in behind]).update(revealed=place)
    return events


def turn_if_due(table: Table) -> Events:
    turn_at = table.match.turn_at
    place = _next_trick(table) if turn_at and turn_at <= site_time.now() else None
    return turn(table, *place) if place else []


def plan_next_turn(table: Table, events: Events) -> None:
    match = table.match
    turn_at = site_time.now() + TURNS_BY_ITSELF_AFTER if _next_trick(table) else None
    if bool(turn_at) != bool(match.turn_at) or (turn_at and any_of(events, CursorMoved)):
        match.turn_at = turn_at
        match.save(update_fields=["turn_at"])


def _next_trick(table: Table) -> tuple[int, int] | None:
    """The round and the trick, unless the table is paused or nobody is looking."""
    match = table.match
    if not (match.turns_together and match.is_playing and table.present):
        return None
    record = table.round(max(seat.round_number for seat in table.present))
    is_turning = record.turned < record.tricks and not match.is_paused
    return (record.number, record.turned + 1) if is_turning else None
