"""The one way in which a seat changes hands. For use under the match's lock."""

from enum import Enum, auto

from accounts.models import User
from games import site_time
from games.models import Hand, Invitation, Participation, Seat
from games.rules.fair_play import Remark
from games.table.actions import clock, cursors, participations, seating
from games.table.events import Events, PlayerGone, SeatsChanged, SeatTaken
from games.table.records import Table

OF_THE_HOLDER = (
    *("user", "level", "status", "remark", "came_from", "joined_at"),
    *("cut_short_by", "ready_at", "seen_at", "missed"),
)


class Reason(Enum):
    LEFT = auto()
    REMOVED = auto()
    UNANSWERED = auto()  # the others go on without someone who was invited
    TAKEN_OVER = auto()  # by a latecomer. If a person still held it, that is their removal.
    RECLAIMED = auto()  # by the same guest, in another browser


def transfer_seat(
    table: Table, seat: Seat, *, to: User | None, reason: Reason, by: Seat | None = None
) -> Events:
    """With `to=None`, a bot plays on. `by` is the seat of whoever ordered or allowed it."""
    events: Events = [SeatsChanged()]
    if seat.user_id and seat.is_held:
        events.append(PlayerGone(seat.user_id))
        _release(table, seat, reason, by)
    seat.cut_short_by, seat.ready_at, seat.seen_at, seat.missed = "", None, None, 0
    if to is None:
        seat.save(update_fields=OF_THE_HOLDER)
        return events

    seating.admit(table, to)
    former = Seat(match=table.match, user=seat.user, status=seat.status, remark=seat.remark)
    seat.user, seat.level, seat.status = to, "", Seat.Status.SEATED
    seat.joined_at = seat.seen_at = site_time.now()
    is_late = not (reason is Reason.RECLAIMED or table.match.is_forming)
    seat.remark = Remark.CAME_LATE if is_late else seat.remark
    seat.save(update_fields=OF_THE_HOLDER)
    if reason is Reason.RECLAIMED:
        seat.participations.filter(ending="").update(user=to)
        _credit_hands(table, seat, former.user_id)
    else:
        if former.user_id:  # they keep the match in their history
            former.save()
            table.former.append(former)
        if is_late:
            participations.begin(table, [seat], first_round=table.rounds_resolved + 1)
        events += cursors.move_to(table, seat, *table.furthest())
    _seal_hand(table, seat)
    events.append(SeatTaken(seat))
    return events + clock.allow_time_to_sort(table) + seating.note_move(table, seat)


def _release(table: Table, seat: Seat, reason: Reason, by: Seat | None) -> None:
    match reason:
        case Reason.UNANSWERED:  # they never played, so it leaves no mark on them
            seating.close_invitation(seat, Invitation.Answer.LAPSED)
            seat.user, seat.level, seat.came_from = None, seating.STAND_IN, None
        case Reason.LEFT:
            participations.end(table, seat, Participation.Ending.LEFT)
            seat.status = Seat.Status.LEFT
        case Reason.REMOVED | Reason.TAKEN_OVER:
            assert by
            participations.note_removal(table, seat, by)
            participations.end(table, seat, Participation.Ending.REMOVED)
            seat.status = Seat.Status.REMOVED if reason is Reason.REMOVED else Seat.Status.REPLACED


def _credit_hands(table: Table, seat: Seat, former_id: int | None) -> None:
    """Those that the seat's holder sorted under their former id."""
    seat.hands.filter(player=former_id).update(player=seat.user)
    for hand in (record.hands[seat.pk] for record in table.rounds.values()):
        if hand.player_id == former_id:
            hand.player_id = seat.user_id


def _seal_hand(table: Table, seat: Seat) -> None:
    """A hand belongs to whoever sorted it: its draft goes, and what is locked stays hidden."""
    hand = table.latest.hands[seat.pk]
    hand.draft, hand.inherited = None, len(hand.cards)
    Hand.objects.filter(pk=hand.id).update(draft=None, inherited=hand.inherited)
