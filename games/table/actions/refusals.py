"""Why an action may say no. A refusal changes nothing, and its text is for the player."""

from django.utils.translation import gettext as _

from accounts import sanctions
from accounts.models import User
from accounts.names import isolated
from games.models import Match, Seat
from games.table.records import Table


class Refused(Exception):
    """The move does not fit the state of the table."""


class NotAllowed(Refused):
    """The move is not this person's to make."""


class SeatedElsewhere(Refused):
    """Nobody sits at two of a club's tables."""

    def __init__(self, user: User, match: Match) -> None:
        message = _("%(name)s is still playing at another of the club’s tables.")
        super().__init__(message % {"name": isolated(user.name)})
        self.user, self.match = user, match


def own_seat(table: Table, user: User) -> Seat:
    if seat := table.seat_of(user):
        return seat
    raise NotAllowed(_("You have no seat at this table."))


def require_not_silenced(user: User) -> None:
    if user.is_silenced:
        raise Refused(sanctions.silence_explained(user))


def require_a_host(table: Table) -> None:
    if not table.match.has_host:
        raise NotAllowed(_("The site has dealt this table, so nobody can do that here."))


def host_seat(table: Table, user: User) -> Seat:
    seat = own_seat(table, user)
    require_a_host(table)
    if seat is not table.host:
        raise NotAllowed(_("Only the host can do that."))
    return seat


def seat_numbered(table: Table, seat_id: int) -> Seat:
    for seat in table.seats:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That seat is no longer at the table."))


def require_lobby(table: Table) -> None:
    require_open(table)
    if not table.match.in_lobby:
        raise Refused(_("The match has already started."))


def require_forming(table: Table) -> None:
    require_open(table)
    if not table.match.is_forming:
        raise Refused(_("The match has already started."))


def require_taking_newcomers(table: Table) -> None:
    require_open(table)
    if not table.match.takes_newcomers:
        raise Refused(_("The match has already started."))


def require_playing(table: Table) -> None:
    require_open(table)
    if not table.match.is_playing:
        raise Refused(_("The match has not started yet."))


def require_open(table: Table) -> None:
    if table.match.has_ended:
        raise Refused(_("This match is over."))


def require_reached(table: Table, seat: Seat, round_number: int) -> None:
    if not table.match.has_begun:
        require_playing(table)
    if not 1 <= round_number <= seat.round_number:
        raise Refused(_("You have not reached that round yet."))


def require_a_round_to_sort(table: Table) -> None:
    """Whether or not a showdown is still to come, since saying so would spoil the last round."""
    if table.match.is_playing and table.is_last_round_played:
        raise Refused(_("Every card has been played, so the seats stay as they are."))
