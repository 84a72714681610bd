"""A table that turns its tricks over together. For use under the match's lock."""

from datetime import timedelta

from django.utils import timezone

from games.actions.cursors import move_to
from games.events import CursorMoved, Events, any_of
from games.records import Table
from games.rules import TRICKS

TURNS_BY_ITSELF_AFTER = timedelta(seconds=6)


def turn(table: Table, round_number: int, up_to: int) -> Events:
    """A tap names the trick that it wants, so two at once turn one."""
    here = [seat for seat in table.people if seat.round_number == round_number]
    return [event for seat in here for event in move_to(table, seat, round_number, up_to)]


def turn_if_due(table: Table) -> Events:
    turn_at = table.match.turn_at
    place = _next_trick(table) if turn_at and turn_at <= timezone.now() else None
    return turn(table, *place) if place else []


def plan_next_turn(table: Table, events: Events) -> None:
    match = table.match
    turn_at = timezone.now() + TURNS_BY_ITSELF_AFTER if _next_trick(table) else None
    if bool(turn_at) != bool(match.turn_at) or (turn_at and any_of(events, CursorMoved)):
        match.turn_at = turn_at
        match.save(update_fields=["turn_at"])


def _next_trick(table: Table) -> tuple[int, int] | None:
    """The round and the trick, unless the table is paused or nobody is looking."""
    match = table.match
    if not (match.turns_together and match.is_playing) or match.paused_at:
        return None
    looking = [seat for seat in table.people if not seat.is_away]
    if not looking:
        return None
    record = table.round(max(seat.round_number for seat in looking))
    here = [seat for seat in looking if seat.round_number == record.number]
    turned = max(record.hands[seat.pk].revealed for seat in here)
    return (record.number, turned + 1) if record.tricks and turned < TRICKS else None
