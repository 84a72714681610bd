"""Getting a table together. Most of this can be done until the first round is resolved."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import isolated
from games import codes
from games.models import Match, Pace, State
from games.rules import Ruleset
from games.rules.clock import NoClock
from games.table.actions import clock, rounds, seating
from games.table.actions.change import changes_table
from games.table.actions.dispatch import Outcome
from games.table.actions.refusals import (
    Refused,
    host_seat,
    own_seat,
    require_a_host,
    require_forming,
    require_lobby,
    require_open,
    require_taking_newcomers,
    seat_numbered,
)
from games.table.events import (
    ClockChanged,
    Events,
    InvitationAccepted,
    MatchCreated,
    SeatsChanged,
    SettingsChanged,
    any_of,
)
from games.table.records import Table

BOTS_TO_PRACTISE_WITH = 3


@transaction.atomic
def new_table(set_up: Callable[[Table], Events], **settings: object) -> Outcome:
    created = False
    while not created:
        match, created = Match.objects.get_or_create(code=codes.new(), defaults=settings)
    return changes_table(lambda table: [MatchCreated(), *set_up(table)])(match.code)


def create(user: User, length: int = 10, pace: int = Pace.LIVE_90, colour: str = "") -> Outcome:
    def set_up(table: Table) -> Events:
        remember_colour(user, colour)
        return seating.add(table, user, colour=colour)

    return new_table(set_up, length=length, pace=pace)


def play_against_bots(user: User, level: str, colour: str = "") -> Outcome:
    def set_up(table: Table) -> Events:
        remember_colour(user, colour)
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
        require_taking_newcomers(table)
        events += seating.add(table, user, colour=colour)
        remember_colour(user, colour)
        if table.match.state == State.FORMING and table.match.clock == NoClock():
            clock.note_ready(table.present)  # a friend joins someone who was alone with bots
    if not table.match.has_ended:
        events += seating.note_move(table, own_seat(table, user))
    is_complete = any_of(events, InvitationAccepted) and not (table.invited or table.is_short)
    if is_complete and table.match.in_lobby and table.match.is_slow:
        events += rounds.begin(table)  # over days, the host may not look in for a long while
    return events


@changes_table
def choose_colour(table: Table, user: User, colour: str) -> Events:
    """Whoever asks first gets a free colour. For someone who is invited, it is no answer yet."""
    seat = own_seat(table, user)
    require_forming(table)
    if colour == seat.colour:
        return []
    seating.require_free(table, colour)
    for other in table.seats:
        if other.cut_short_by == seat.colour:  # or a new colour would shake off a removal
            other.cut_short_by = colour
            other.save(update_fields=["cut_short_by"])
    seat.colour = colour
    seat.save(update_fields=["colour"])
    remember_colour(seat.user or user, colour)
    return [SeatsChanged()]


@changes_table
def choose_face(table: Table, user: User, face: str) -> Events:
    """The face is the player's own, and goes with them. This table is only the first to see it."""
    player = own_seat(table, user).user or user
    player.face = face
    player.save(update_fields=["face"])
    return [SeatsChanged()]


@changes_table
def choose_name(table: Table, user: User, name: str) -> Events:
    """For a guest who sat down without one."""
    player = own_seat(table, user).user or user
    if not (name and player.is_guest):
        return []
    player.nickname = name
    player.save(update_fields=["nickname"])
    return [SeatsChanged()]


@changes_table
def want_bot(table: Table, user: User) -> Events:
    """Two strangers who are tired of waiting start with a bot, once both have said so."""
    seat = own_seat(table, user)
    require_open(table)
    if not (table.match.in_lobby and table.match.waits_for_strangers):
        return []  # it has started meanwhile
    clock.note_ready([seat])
    return [SeatsChanged(), *seating.note_move(table, seat)]


@changes_table
def add_bot(table: Table, user: User, level: str) -> Events:
    host = host_seat(table, user)
    require_forming(table)
    _require_room(table)
    # From the far end, so that the colour suggested to a friend who is joining stays free.
    events = seating.add(table, level=level, colour=table.free_colours[-1])
    return events + seating.note_move(table, host)


@changes_table
def set_level(table: Table, user: User, seat_id: int, level: str) -> Events:
    host = host_seat(table, user)
    require_forming(table)
    seat = seat_numbered(table, seat_id)
    if not seat.is_bot:
        raise Refused(_("Only a bot has a level."))
    seat.level = level
    seat.save(update_fields=["level"])
    return [SeatsChanged(), *seating.note_move(table, host)]


@changes_table
def change_settings(
    table: Table,
    user: User,
    length: int,
    pace: int,
    together: bool,
    for_fun: bool = False,
    ruleset: Ruleset | None = None,
) -> Events:
    host, match = host_seat(table, user), table.match
    require_forming(table)
    if for_fun != match.for_fun and table.has_locked_besides(host):
        raise Refused(_("Someone has already locked, so “Just for fun” stays as it is."))
    if ruleset and match.in_lobby:
        match.house_rules = ruleset.name
    elif ruleset and not ruleset.scores_like(match.ruleset):
        # Even if nobody has locked: a phone may hold an order that the server has not heard of.
        raise Refused(_("The cards are dealt, so the house rules stay as they are."))
    has_new_pace, was_live = pace != match.pace, match.has_a_live_pace
    match.length, match.pace, match.together, match.for_fun = length, pace, together, for_fun
    match.save(update_fields=["length", "pace", "together", "for_fun", "house_rules"])
    if has_new_pace and match.is_playing:
        clock.change_pace(table, by=host, was_live=was_live)
    return [SettingsChanged(), ClockChanged(), *seating.note_move(table, host)]


@changes_table
def invite(table: Table, user: User, invitee: User) -> Events:
    seat = own_seat(table, user)
    require_forming(table)
    require_a_host(table)
    events = seating.note_move(table, seat)
    if table.seat_of(invitee):
        return events
    if table.row_of(invitee) or table.has_removed(invitee):
        raise Refused(_("%(name)s is out of this match.") % {"name": isolated(invitee.name)})
    require_welcome(user, invitee)
    _require_room(table)
    return events + seating.add(table, invitee, invited_by=user)


def require_welcome(user: User, invitee: User) -> None:
    if invitee.refuses.filter(pk=user.pk).exists():
        raise Refused(
            _("%(name)s takes no invitations from you.") % {"name": isolated(invitee.name)}
        )


@changes_table
def start(table: Table, user: User) -> Events:
    host = host_seat(table, user)
    if table.match.is_playing:
        return []  # a second tap is no error
    require_lobby(table)
    if table.is_short:
        raise Refused(_("A match needs three seats. Add a bot, or wait for a friend."))
    return seating.note_move(table, host) + rounds.begin(table)


def remember_colour(user: User, colour: str) -> None:
    """A colour that someone has picked is their favourite from now on."""
    if colour and colour != user.favourite_colour:
        user.favourite_colour = colour
        user.save(update_fields=["favourite_colour"])


def _require_room(table: Table) -> None:
    if not table.free_seats:
        raise Refused(_("The table is full: it has %(n)s seats.") % {"n": len(table.seats)})
