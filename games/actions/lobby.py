"""From an empty table to the first deal."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games import codes
from games.actions import clock, rounds, seating
from games.actions.change import changes_table
from games.actions.dispatch import Outcome
from games.actions.refusals import Refused, host_seat, own_seat, require_lobby, seat_numbered
from games.events import Events, Invited, SeatsChanged
from games.models import Match, Pace
from games.records import Table

BOTS_TO_PRACTISE_WITH = 3


@transaction.atomic
def new_table(
    set_up: Callable[[Table], Events], length: int, pace: int, rematch_of: Match | None = None
) -> Outcome:
    settings = {"length": length, "pace": pace, "rematch_of": rematch_of}
    created = False
    while not created:
        match, created = Match.objects.get_or_create(code=codes.new(), defaults=settings)
    return changes_table(set_up)(match.code)


def create(user: User, length: int = 10, pace: int = Pace.LIVE_90, colour: str = "") -> Outcome:
    return new_table(lambda table: seating.add(table, user, colour=colour), length, pace)


def play_against_bots(user: User, level: str, colour: str = "") -> Outcome:
    def set_up(table: Table) -> Events:
        _remember(user, colour)
        events = seating.add(table, user, colour=colour)
        for _bot in range(BOTS_TO_PRACTISE_WITH):
            events += seating.add(table, level=level)
        return events + rounds.begin(table)

    return new_table(set_up, length=10, pace=Pace.LIVE_90)


@changes_table
def join(table: Table, user: User, colour: str = "") -> Events:
    """Take a seat, or accept the one that is offered."""
    events: Events = []
    if table.seat_of(user) is None:
        require_lobby(table)
        events += seating.add(table, user, colour=colour)
        _remember(user, colour)
    if not table.match.has_ended:
        events += clock.note_move(table, own_seat(table, user))
    return events


@changes_table
def choose_colour(table: Table, user: User, colour: str) -> Events:
    seat = own_seat(table, user)
    require_lobby(table)
    if colour == seat.colour:
        return []
    seating.require_free(table, colour)
    seat.colour = colour
    seat.save(update_fields=["colour"])
    _remember(seat.user or user, colour)
    return [SeatsChanged()]


@changes_table
def choose_face(table: Table, user: User, face: str) -> Events:
    """The face is the player's own, and goes with them. This table is only the first to see it."""
    player = own_seat(table, user).user or user
    player.face = face
    player.save(update_fields=["face"])
    return [SeatsChanged()]


@changes_table
def add_bot(table: Table, user: User, level: str) -> Events:
    host = host_seat(table, user)
    require_lobby(table)
    _require_room(table)
    # From the far end, so that the colour suggested to a friend who is joining stays free.
    events = seating.add(table, level=level, colour=table.free_colours[-1])
    return events + clock.note_move(table, host)


@changes_table
def set_level(table: Table, user: User, seat_id: int, level: str) -> Events:
    host = host_seat(table, user)
    require_lobby(table)
    seat = seat_numbered(table, seat_id)
    if not seat.is_bot:
        raise Refused(_("Only a bot has a level."))
    seat.level = level
    seat.save(update_fields=["level"])
    return [SeatsChanged(), *clock.note_move(table, host)]


@changes_table
def invite(table: Table, user: User, invitee: User) -> Events:
    seat = own_seat(table, user)
    require_lobby(table)
    if (row := table.row_of(invitee)) and row.was_removed:
        raise Refused(_("%(name)s was removed from this table.") % {"name": invitee.name})
    events = clock.note_move(table, seat)
    if not table.seat_of(invitee):
        _require_room(table)
        events += [*seating.add(table, invitee, invited=True), Invited(invitee, by=user)]
    return events


@changes_table
def start(table: Table, user: User) -> Events:
    host = host_seat(table, user)
    if table.match.is_playing:
        return []  # a second tap is no error
    require_lobby(table)
    if len(table.seats) < Match.MIN_SEATS:
        raise Refused(_("A match needs three seats. Add a bot, or wait for a friend."))
    return clock.note_move(table, host) + rounds.begin(table)


def _remember(user: User, colour: str) -> None:
    """A colour that someone has picked is their favourite from now on."""
    if colour and colour != user.favourite_colour:
        user.favourite_colour = colour
        user.save(update_fields=["favourite_colour"])


def _require_room(table: Table) -> None:
    if not table.free_colours:
        raise Refused(_("The table is full: it has six seats."))
