"""How a watcher gets a seat once the match is running: they ask, and the host answers."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.models import Seat, SeatRequest
from games.rules.clock import NoClock
from games.table.actions import clock, participations, requests, seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import (
    NotAllowed,
    Refused,
    SeatedElsewhere,
    own_seat,
    require_playing,
)
from games.table.actions.transfer import Reason, transfer_seat
from games.table.events import Events, SeatsChanged
from games.table.records import Table, asking
from games.table.venue import venues

MOST_REQUESTS = 10  # of one watcher at one table
NOT_TO_BE_CLAIMED = gettext_lazy(
    "That seat cannot be asked for: its player is here, or someone else has asked."
)


@changes_table
def ask_for_seat(table: Table, user: User) -> Events:
    """For one that a bot plays."""
    _require_a_watcher(table, user)
    seat = next(iter(asking.free_to_ask_for(table)), None)
    return _ask(table, user, seat, _("No bot’s seat is free just now."))


@changes_table
def claim_seat(table: Table, user: User, seat_id: int) -> Events:
    """A guest who has lost their browser says which seat is theirs."""
    _require_a_watcher(table, user)
    if not user.is_guest:
        raise NotAllowed(_("That is a guest’s seat, and you are signed in with an account."))
    seat = next((s for s in asking.free_to_claim(table) if s.pk == seat_id), None)
    return _ask(table, user, seat, str(NOT_TO_BE_CLAIMED), is_own=True)


@changes_table
def answer(table: Table, user: User, seat_id: int, *, grant: bool) -> Events:
    """A guest's own seat takes two people's word, since the asker may be the host's other browser.

    A host who is alone can give it, and then fares as after a removal.
    """
    own = own_seat(table, user)
    vouched = table.match.requests.filter(seat=seat_id, vouched_by__isnull=False)
    if own is not table.host_besides(seat_id) and not vouched.exists():
        raise NotAllowed(_("Only the host can do that."))
    require_playing(table)
    events = requests.lapse_if_due(table)
    request = next((each for each in table.requests if each.seat_id == seat_id), None)
    if request is None or own not in asking.answerers(table, request):
        return events  # a second tap is no error
    if grant and request.is_own and not request.vouched_by_id:
        if asking.seconders(table, request, own.pk):
            request.vouched_by = own
            request.save(update_fields=["vouched_by"])
            return [SeatsChanged()]
        participations.note_remover(table, own)
    answers = SeatRequest.Answer
    requests.close(table, request, answers.GRANTED if grant else answers.REFUSED)
    if not grant:
        return [SeatsChanged()]
    (seat,) = [seat for seat in table.seats if seat.pk == seat_id]
    reason = Reason.RECLAIMED if request.is_own else Reason.TAKEN_OVER
    events += transfer_seat(table, seat, to=request.user, reason=reason, by=own)
    if table.match.clock == NoClock():  # one has asked to play and the other has agreed
        clock.note_ready([own, seat])
    return events


@changes_table
def hand_back(table: Table, guest: User, to: User) -> Events:
    """Someone has vouched that the two are one person. Nobody loses a seat that they are at."""
    seat = table.seat_of(guest)
    if not (seat and seat.is_away and table.match.is_playing) or table.is_played_out:
        return []
    return transfer_seat(table, seat, to=to, reason=Reason.RECLAIMED)


def _require_a_watcher(table: Table, user: User) -> None:
    require_playing(table)
    if table.row_of(user) or table.has_removed(user):
        raise NotAllowed(_("You have already had a seat in this match."))
    seating.require_no_refusal(table, user)
    if elsewhere := venues().seated_elsewhere(table.match, user):
        raise SeatedElsewhere(user, elsewhere)


def _ask(
    table: Table, user: User, seat: Seat | None, refusal: str, *, is_own: bool = False
) -> Events:
    if any(request.user_id == user.pk for request in table.requests):
        return []
    if seat is None:
        raise Refused(refusal)
    if table.match.requests.filter(user=user).count() >= MOST_REQUESTS:
        raise Refused(_("You have asked this table too often."))
    table.requests.append(table.match.requests.create(user=user, seat=seat, is_own=is_own))
    requests.note_oldest(table)
    return [SeatsChanged()]
