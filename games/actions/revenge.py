"""A rematch at the same table."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import automatic, clock, lobby, rounds, seating
from games.actions.change import changes_table
from games.actions.dispatch import Outcome
from games.actions.refusals import NotAllowed, Refused
from games.events import Events, Invited
from games.models import Match, Seat
from games.records import Table


def take_revenge(code: str, user: User, *, may_start: bool = True) -> Outcome:
    """Start the revenge, or join it if someone was quicker. The outcome is the new table's."""
    # Under the old match's lock, so that two people who press at once land in one match.
    with transaction.atomic():
        old = Table.lock(code)
        seat = old.row_of(user)
        if not (seat and seat.colour) or seat.was_removed:
            raise NotAllowed(_("Only someone who played can take revenge."))
        if old.match.state not in (Match.State.FINISHED, Match.State.ABANDONED) or seat.todo:
            raise Refused(_("Finish this match first."))
        # One that never came about is no reason not to try again.
        Match.objects.filter(rematch_of=old.match, state=Match.State.CLOSED).update(rematch_of=None)
        revenge = Match.objects.filter(rematch_of=old.match).first()
        if revenge is None:
            if not may_start:
                raise Refused(_("On this site, a player with an account starts the revenge."))
            set_up = partial(_seat_as_before, old=old, starter=user)
            return lobby.new_table(set_up, old.match.length, old.match.pace, rematch_of=old.match)
    return _join(revenge.code, user, seat.colour)


def _seat_as_before(table: Table, old: Table, starter: User) -> Events:
    events: Events = []
    for seat in old.seats:
        if seat.user == starter:
            events += seating.add(table, starter, colour=seat.colour)
        elif seat.user and seat.user.is_active and seat.is_held:
            events += seating.add(table, seat.user, colour=seat.colour, invited=True)
            if seat.is_away or old.match.is_slow:
                events.append(Invited(seat.user, by=starter))
        else:
            level = seat.level or automatic.STAND_IN
            events += seating.add(table, colour=seat.colour, level=level)
    return events + rounds.begin(table)


@changes_table
def _join(table: Table, user: User, colour: str) -> Events:
    """Someone who is too late for a seat is simply taken there to watch."""
    match, row = table.match, table.row_of(user)
    if match.has_ended:
        return []
    events: Events = []
    has_room = table.free_colours and match.round_number == 1 and not table.latest.tricks
    if has_room and (row is None or row.status == Seat.Status.DECLINED):
        events += seating.add(table, user, colour=colour if colour in table.free_colours else "")
        events += clock.allow_time_to_sort(match)
    if seat := table.seat_of(user):
        events += clock.note_move(table, seat)
    return events
