"""What becomes of seats when their player signs in, is renamed, or is no more."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games import site_time
from games.models import Ban, Match, Rating, Script
from games.table.actions import bench, leaving, seating
from games.table.actions.change import changes_table, logging_failure
from games.table.actions.refusals import Refused
from games.table.events import Events, SeatsChanged
from games.table.records import Table

STAYS_OPEN = timedelta(hours=1)  # how long a page may still show a match that has ended


def adopt(guest: User, member: User) -> list[str]:
    """Give a guest's seats, and all that goes with them, to their account.

    Returns the codes of matches in which both have played. There the guest keeps the seat.
    """
    _hand_over_the_past(guest, member)
    codes = {*guest.seats.values_list("match__code", flat=True)}
    codes |= {*guest.bench_places.values_list("match__code", flat=True)}
    shared = [code for code in codes if _hand_over(code, guest, member).table.seat_of(guest)]
    guest.seat_requests.update(user=member)
    guest.invitations_sent.update(by=member)
    guest.lines.update(author=member)
    guest.doubles.update(double_of=member)
    bans = [Ban(match_id=ban.match_id, user=member) for ban in guest.bans.all()]
    Ban.objects.bulk_create(bans, ignore_conflicts=True)
    return shared


@transaction.atomic
def _hand_over_the_past(guest: User, member: User) -> None:
    """All at once, since there may be hundreds, and no seat there can change any more."""
    past = Match.objects.filter(seats__in=guest.seats.filter(todo=""), ended_at__isnull=False)
    past = past.exclude(seats__user=member).exclude(bench__user=member)
    guest.hands.filter(round__match__in=past).update(player=member)
    guest.participations.filter(match__in=past).update(user=member)
    guest.invitations.filter(match__in=past).update(to=member)
    guest.seats.filter(match__in=past).update(user=member)


@changes_table
def _hand_over(table: Table, guest: User, member: User) -> Events:
    seat, place = table.row_of(guest), table.bench_place_of(guest)
    seating.leave_bench(table, guest)
    if table.row_of(member):
        return [SeatsChanged()]
    if seat:
        seating.leave_bench(table, member)
        seat.user = member
        seat.save(update_fields=["user"])
        guest.hands.filter(round__match=table.match).update(player=member)
        guest.participations.filter(match=table.match).update(user=member)
        guest.invitations.filter(match=table.match).update(to=member)
    elif place and not table.bench_place_of(member):
        bench.add(table, member, place.next_since, joined_at=place.joined_at)
    return [SeatsChanged()]


def keep_one_seat(code: str, guest: User, owner: User) -> bool:
    """For two guests who turn out to be one person. True if that took leaving a seat."""
    table = _swap_for_the_live_seat(code, guest, owner).table
    if table.match.has_ended or not table.seat_of(guest):
        return False
    with suppress(Refused):  # a host got there first
        leaving.leave(code, guest)
    return True


@changes_table
def _swap_for_the_live_seat(table: Table, guest: User, owner: User) -> Events:
    live, former = table.seat_of(guest), table.row_of(owner)
    if not (live and former) or former.is_held:
        return []
    former.user = User.objects.create_guest(owner.nickname)  # nobody has two rows at a table
    live.user = owner
    for seat in (former, live):
        seat.save(update_fields=["user"])
    live.hands.filter(player=guest).update(player=owner)
    live.participations.filter(user=guest).update(user=owner)
    return [SeatsChanged()]


def show_afresh(user: User) -> None:
    """Have the open pages of the user's tables fetch what has changed about them."""
    is_open = Q(match__ended_at=None) | Q(match__ended_at__gt=site_time.now() - STAYS_OPEN)
    for places in (user.seats, user.bench_places):
        for code in places.filter(is_open).values_list("match__code", flat=True):
            with logging_failure(code):
                _show_afresh(code)


@changes_table
def _show_afresh(table: Table) -> Events:
    return [SeatsChanged()]


def withdraw(user: User) -> None:
    """Leave every table that is waiting for this user, and every bench."""
    for code in user.seats.exclude(todo="").values_list("match__code", flat=True):
        with suppress(Refused):  # a host got there first
            leaving.leave(code, user)
    asked_at = user.seat_requests.filter(answer="").values_list("match__code", flat=True)
    for code in {*user.bench_places.values_list("match__code", flat=True), *asked_at}:
        bench.get_up(code, user)


def forget(user: User) -> None:
    """What the tables know of a deleted account, apart from the cards that it played."""
    Rating.objects.filter(user=user).delete()
    Script.objects.filter(seat__double_of=user).delete()
    user.lines.all().delete()
