"""From an empty table to the first deal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import codes
from games.actions import clock, letters, rounds, seating
from games.actions.change import changing
from games.actions.refusals import Refused, host_seat, own_seat, require_lobby, seat_numbered
from games.models import Match, Pace
from games.records import Table

BOTS_TO_PRACTISE_WITH = 3


@contextmanager
def new_table(length: int, pace: int, rematch_of: Match | None = None) -> Iterator[Table]:
    with transaction.atomic():
        settings = {"length": length, "pace": pace, "rematch_of": rematch_of}
        created = False
        while not created:
            match, created = Match.objects.get_or_create(code=codes.new(), defaults=settings)
        with changing(match.code) as table:
            yield table


def create(user: User, length: int = 10, pace: int = Pace.LIVE_90, colour: str = "") -> Table:
    with new_table(length, pace) as table:
        seating.add(table, user, colour=colour)
    return table


def play_against_bots(user: User, level: str) -> Table:
    with new_table(length=10, pace=Pace.LIVE_90) as table:
        seating.add(table, user)
        for _bot in range(BOTS_TO_PRACTISE_WITH):
            seating.add(table, level=level)
        rounds.begin(table)
    return table


def join(code: str, user: User, colour: str = "") -> Table:
    """Take a seat, or accept the one that is offered."""
    with changing(code) as table:
        seat = table.seat_of(user)
        if seat is None:
            require_lobby(table)
            seat = seating.add(table, user, colour=colour)
        if not table.match.has_ended:
            clock.note_move(table, seat)
            seating.tell_the_old_table(table)
    return table


def choose_colour(code: str, user: User, colour: str) -> Table:
    with changing(code) as table:
        seat = own_seat(table, user)
        require_lobby(table)
        if colour != seat.colour:
            seating.require_free(table, colour)
            seat.colour = colour
            seat.save(update_fields=["colour"])
    return table


def add_bot(code: str, user: User, level: str) -> Table:
    with _hosting(code, user) as table:
        _require_room(table)
        # From the far end, so that the colour suggested to a friend who is joining stays free.
        seating.add(table, level=level, colour=table.free_colours[-1])
    return table


def set_level(code: str, user: User, seat_id: int, level: str) -> Table:
    with _hosting(code, user) as table:
        seat = seat_numbered(table, seat_id)
        if not seat.is_bot:
            raise Refused(_("Only a bot has a level."))
        seat.level = level
        seat.save(update_fields=["level"])
    return table


def invite(code: str, user: User, invitee: User) -> Table:
    with changing(code) as table:
        clock.note_move(table, own_seat(table, user))
        require_lobby(table)
        if (row := table.row_of(invitee)) and row.was_removed:
            raise Refused(_("%(name)s was removed from this table.") % {"name": invitee.name})
        if not table.seat_of(invitee):
            _require_room(table)
            seating.add(table, invitee, invited=True)
            letters.invite(table, invitee, user)
    return table


def start(code: str, user: User) -> Table:
    with changing(code) as table:
        host = host_seat(table, user)
        if not table.match.is_playing:  # a second tap is no error
            require_lobby(table)
            if len(table.seats) < Match.MIN_SEATS:
                raise Refused(_("A match needs three seats. Add a bot, or wait for a friend."))
            clock.note_move(table, host)
            rounds.begin(table)
    return table


@contextmanager
def _hosting(code: str, user: User) -> Iterator[Table]:
    with changing(code) as table:
        clock.note_move(table, host_seat(table, user))
        require_lobby(table)
        yield table


def _require_room(table: Table) -> None:
    if not table.free_colours:
        raise Refused(_("The table is full: it has six seats."))
