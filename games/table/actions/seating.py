"""Who sits where: adding seats, and taking them away. For use under the match's lock."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.models import Colour, Invitation, Level, Match, Seat
from games.rules.clock import Stopped
from games.table.actions import clock, rounds
from games.table.actions.refusals import NotAllowed, Refused
from games.table.events import (
    Events,
    InvitationAccepted,
    Invited,
    ListingChanged,
    PlayerGone,
    SeatsChanged,
    SeatTaken,
)
from games.table.records import Table

STAND_IN = Level.NORMAL.value


def add(
    table: Table,
    user: User | None = None,
    *,
    colour: str = "",
    level: str = "",
    invited_by: User | None = None,
    came_from: Match | None = None,
) -> Events:
    """Seat a person or a bot, in the colour asked for or else the one that suits them."""
    if not table.free_seats:
        raise Refused(_("The last seat was just taken. You can stay and watch."))
    require_free(table, colour)
    if user:
        admit(table, user)
    invitation = None
    if user and invited_by:
        invitation = Invitation.objects.create(match=table.match, by=invited_by, to=user)
    seat = Seat.objects.create(
        match=table.match,
        user=user,
        level=level,
        colour=colour or table.colour_for(user),
        invitation=invitation,
        came_from=came_from,
        seen_at=site_time.now() if user and not invitation else None,
    )
    table.seats.append(seat)
    if user and not invitation:
        clock.note_acceptance(table, seat)
    events: Events = [SeatsChanged(), Invited(seat)] if invitation else [SeatsChanged()]
    if user and not invitation:
        events.append(SeatTaken(seat))
    if table.match.is_playing:
        rounds.deal_to_newcomers(table)
        events += clock.allow_time_to_sort(table)
    return events


def fill_with_bots(table: Table, level: str = STAND_IN) -> Events:
    events: Events = []
    while table.is_short:
        events += add(table, level=level, colour=table.free_colours[-1])
    return events


def require_free(table: Table, colour: str) -> None:
    if colour and colour not in table.free_colours:
        message = _("%(colour)s was just taken. Pick another colour.")
        raise Refused(message % {"colour": Colour(colour).label})


def still_active(users: Iterable[User]) -> set[int]:
    """The ids of those who are active. It locks them, so that a deletion cannot miss a new seat."""
    active = User.objects.filter(pk__in=[user.pk for user in users], is_active=True)
    return set(active.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


def admit(table: Table, user: User) -> None:
    """Check that the user may have a seat, and take them off the bench."""
    if table.row_of(user) or table.has_removed(user):
        raise NotAllowed(_("You are out of this match, and cannot join it again."))
    require_no_refusal(table, user)
    if not still_active([user]):
        raise NotAllowed(_("That account is closed."))
    leave_bench(table, user)


def refusals_among(user_ids: Collection[int]) -> list[tuple[int, int]]:
    """Who refuses whom."""
    refusers = User.objects.filter(pk__in=user_ids, refuses__in=user_ids)
    return list(refusers.values_list("pk", "refuses"))


def meets_a_refusal(table: Table, user: User) -> bool:
    """Friends settle that among themselves. Strangers are kept apart."""
    if not table.match.among_strangers:
        return False
    return any(user.pk in pair for pair in refusals_among([user.pk, *table.player_ids]))


def require_no_refusal(table: Table, user: User) -> None:
    if meets_a_refusal(table, user):
        raise Refused(_("That would seat two people together of whom one refuses the other."))


def leave_bench(table: Table, user: User) -> None:
    if place := table.bench_place_of(user):
        table.bench.remove(place)
        place.delete()
        table.match.bench_size = len(table.bench)
        table.match.save(update_fields=["bench_size"])


def note_move(table: Table, seat: Seat) -> Events:
    """A person has done something, so they are here, and have accepted any invitation."""
    match, now = table.match, site_time.now()
    match.moved_at = now
    match.save(update_fields=["moved_at"])
    events: Events = []
    was_absent = seat.is_absent
    if seat.is_invited:
        close_invitation(seat, Invitation.Answer.ACCEPTED)
        clock.note_acceptance(table, seat)
        seat.joined_at = now
        events.append(InvitationAccepted(seat))
    if was_absent or seat.missed or seat.is_away:
        seat.status, seat.missed, seat.seen_at = Seat.Status.SEATED, 0, now
        seat.cut_short_by = ""
        seat.save(update_fields=["status", "missed", "seen_at", "joined_at", "cut_short_by"])
        events.append(SeatsChanged())
    if match.is_playing and match.clock == Stopped():
        events += clock.open_turn(table)
    elif was_absent:
        events += clock.allow_time_to_sort(table)
    return events


def close_invitation(seat: Seat, answer: Invitation.Answer) -> None:
    if seat.invitation_id:
        row = Invitation.objects.filter(pk=seat.invitation_id)
        row.update(answer=answer, answered_at=site_time.now())
        seat.invitation = None
        seat.save(update_fields=["invitation"])


def vacate(table: Table, seat: Seat, answer: Invitation.Answer) -> Events:
    """Take a seat away before any trick is played."""
    match = table.match
    events: Events = [SeatsChanged()]
    if match.is_listed and match.has_host and seat is table.opener:
        match.is_listed = False  # the next host has not chosen that
        match.save(update_fields=["is_listed"])
        events.append(ListingChanged())
    close_invitation(seat, answer)
    if match.round_number:
        table.latest.hands.pop(seat.pk, None)
    table.seats.remove(seat)
    seat.delete()
    return [*events, PlayerGone(seat.user_id)] if seat.user_id else events
