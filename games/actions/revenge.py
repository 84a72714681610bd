"""A rematch at the same table."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import automatic, clock, letters, lobby, rounds, seating
from games.actions.change import changing, locked
from games.actions.refusals import NotAllowed, Refused
from games.models import Match, Seat
from games.records import Table


def take_revenge(code: str, user: User, *, may_start: bool = True) -> Table:
    """Start the revenge, or join it if someone was quicker. Returns the new table."""
    # Under the old match's lock, so that two people who press at once land in one match.
    with locked(code) as old:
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
            return _start(old, user)
    return _join(revenge.code, user, seat.colour)


def _start(old: Table, starter: User) -> Table:
    with lobby.new_table(old.match.length, old.match.pace, rematch_of=old.match) as table:
        for seat in old.seats:
            if seat.user == starter:
                seating.add(table, starter, colour=seat.colour)
            elif seat.user and seat.user.is_active and seat.is_held:
                seating.add(table, seat.user, colour=seat.colour, invited=True)
                if seat.is_away or old.match.is_slow:
                    letters.invite(table, seat.user, starter)
            else:
                seating.add(table, colour=seat.colour, level=seat.level or automatic.STAND_IN)
        rounds.begin(table)
        seating.tell_the_old_table(table)
    return table


def _join(code: str, user: User, colour: str) -> Table:
    """Someone who is too late for a seat is simply taken there to watch."""
    with changing(code) as table:
        match, row, seat = table.match, table.row_of(user), table.seat_of(user)
        has_room = table.free_colours and not match.has_ended and _is_unplayed(table)
        if has_room and (row is None or row.status == Seat.Status.DECLINED):
            seat = seating.add(table, user, colour=colour if colour in table.free_colours else "")
            clock.allow_time_to_sort(match)
        if seat and not match.has_ended:
            clock.note_move(table, seat)
            seating.tell_the_old_table(table)
    return table


def _is_unplayed(table: Table) -> bool:
    return table.match.round_number == 1 and not table.latest.row.tricks
