"""How a watcher gets a seat once the match is running: they ask, and the host answers."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.actions import clock, cursors, requests, seating
from games.actions.change import changes_table
from games.actions.refusals import NotAllowed, Refused, own_seat, require_playing
from games.events import Events, PlayerGone, SeatsChanged
from games.models import Seat, SeatRequest
from games.records import Table

MOST_REQUESTS = 10  # of one watcher at one table
NOT_TO_BE_CLAIMED = gettext_lazy(
    "That seat cannot be asked for: its player is here, or someone else has asked."
)


@changes_table
def ask_for_seat(table: Table, user: User) -> Events:
    """For one that a bot plays."""
    _require_a_watcher(table, user)
    seat = next(iter(_unasked(table, table.seats_to_ask_for)), None)
    return _ask(table, user, seat, _("No bot’s seat is free just now."))


@changes_table
def claim_seat(table: Table, user: User, seat_id: int) -> Events:
    """A guest who has lost their browser says which seat is theirs."""
    _require_a_watcher(table, user)
    if not user.is_guest:  # or a member could be rated on a guest's points
        raise NotAllowed(_("That is a guest’s seat, and you are signed in with an account."))
    seat = next((s for s in _unasked(table, table.seats_to_claim) if s.pk == seat_id), None)
    return _ask(table, user, seat, str(NOT_TO_BE_CLAIMED), is_own=True)


@changes_table
def answer(table: Table, user: User, seat_id: int, *, grant: bool) -> Events:
    if (host := own_seat(table, user)) is not table.host_besides(seat_id):
        raise NotAllowed(_("Only the host can do that."))
    require_playing(table)
    events = requests.lapse_if_due(table)
    request = next((each for each in table.requests if each.seat_id == seat_id), None)
    if request is None:
        return events  # a second tap is no error
    answers = SeatRequest.Answer
    requests.close(table, request, answers.GRANTED if grant else answers.REFUSED)
    if not grant:
        return [SeatsChanged()]
    (seat,) = [seat for seat in table.seats if seat.pk == seat_id]
    # Or a host could let themselves in from another browser, and read a rival's locked hand.
    if table.has_moved(seat) and not table.has_moved(host):
        raise Refused(_("Lock your own cards first."))
    return take_over(table, seat, request.user, is_own=request.is_own)


def take_over(table: Table, seat: Seat, newcomer: User, *, is_own: bool = False) -> Events:
    """Someone's own seat stays as they left it. In any other they start where the table is."""
    seating.admit(table, newcomer)
    former, status = seat.user, Seat.Status.REPLACED if seat.is_absent else seat.status
    seat.user, seat.level, seat.status = newcomer, "", Seat.Status.SEATED
    seat.joined_at, seat.seen_at, seat.missed = timezone.now(), timezone.now(), 0
    seat.save(update_fields=["user", "level", "status", "joined_at", "seen_at", "missed"])
    events: Events = [SeatsChanged(), PlayerGone(former.pk)] if former else [SeatsChanged()]
    if not is_own:
        events += cursors.move_to(table, seat, *table.furthest())
        if former:
            seat.hands.update(draft=None)
            table.latest.hands[seat.pk].draft = None
            # Their last place still counts.
            table.former.append(Seat.objects.create(match=table.match, user=former, status=status))
    return events + clock.allow_time_to_sort(table.match) + seating.note_move(table, seat)


def _require_a_watcher(table: Table, user: User) -> None:
    require_playing(table)
    if table.row_of(user) or table.has_removed(user):
        raise NotAllowed(_("You have already had a seat in this match."))


def _unasked(table: Table, seats: list[Seat]) -> list[Seat]:
    asked = {request.seat_id for request in table.requests}
    return [seat for seat in seats if seat.pk not in asked]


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
