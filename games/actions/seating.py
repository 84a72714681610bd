"""Adding seats to a table and taking them away. For use under the match's lock."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import rounds
from games.actions.refusals import NotAllowed, Refused
from games.events import Events, SeatsChanged
from games.models import Colour, Match, Seat
from games.records import Table


def add(
    table: Table,
    user: User | None = None,
    *,
    colour: str = "",
    level: str = "",
    invited: bool = False,
) -> Events:
    """Seat a person or a bot, in the colour asked for or else the one that suits them."""
    if not table.free_colours:
        raise Refused(_("The last seat was just taken. You can stay and watch."))
    require_free(table, colour)
    if user:
        forget_former_seat(table, user)
    seat = Seat.objects.create(
        match=table.match,
        user=user,
        level=level,
        colour=colour or table.colour_for(user),
        status=Seat.Status.INVITED if invited else Seat.Status.SEATED,
        seen_at=timezone.now() if user and not invited else None,
    )
    table.seats.append(seat)
    if table.match.is_playing:
        rounds.deal_to_newcomers(table)
    return [SeatsChanged()]


def require_free(table: Table, colour: str) -> None:
    if colour and colour not in table.free_colours:
        message = _("%(colour)s was just taken. Pick another colour.")
        raise Refused(message % {"colour": Colour(colour).label})


def forget_former_seat(table: Table, user: User) -> None:
    """Make room for someone who said no earlier, and has thought again."""
    former = table.row_of(user)
    if former is None:
        return
    if former.status != Seat.Status.DECLINED:
        raise NotAllowed(_("You are out of this match, and cannot join it again."))
    table.former.remove(former)
    former.delete()


def vacate(table: Table, seat: Seat, status: Seat.Status) -> Events:
    """Take a seat away before any trick is played. Below three, the match returns to the lobby."""
    match = table.match
    if match.round_number:
        table.latest.hands.pop(seat.pk, None)
        seat.hands.all().delete()
    table.seats.remove(seat)
    if seat.is_bot:
        seat.delete()
    else:
        seat.colour, seat.status, seat.seen_at = "", status, None
        seat.save(update_fields=["colour", "status", "seen_at"])
        table.former.append(seat)
    if match.is_playing and len(table.seats) < Match.MIN_SEATS:
        match.state = Match.State.LOBBY
        match.save(update_fields=["state"])
        for other in [other for other in table.seats if other.has_left]:
            vacate(table, other, Seat.Status.BARRED if other.was_removed else Seat.Status.DECLINED)
    return [SeatsChanged()]
