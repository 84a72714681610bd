"""What becomes of seats when their player signs in, or is no more."""

from contextlib import suppress

from django.db import transaction

from accounts.models import User
from games.actions import leaving, seating
from games.actions.change import changes_table
from games.actions.refusals import Refused
from games.events import Events, SeatsChanged
from games.models import Rating, Seat
from games.records import Table


def adopt(guest: User, member: User) -> list[str]:
    """Give a guest's seats to their account.

    Returns the codes of matches in which both have played. There the guest keeps the seat.
    """
    shared = []
    for code in guest.seats.values_list("match__code", flat=True):
        kept = _hand_over(code, guest, member).table.row_of(guest)
        if kept and kept.colour:
            shared.append(code)
    Seat.objects.filter(asked_by=guest).update(asked_by=member)
    member.hints_seen = sorted({*member.hints_seen, *guest.hints_seen})
    member.favourite_colour = member.favourite_colour or guest.favourite_colour
    member.save(update_fields=["hints_seen", "favourite_colour"])
    if not guest.seats.exists():
        guest.delete()
    return shared


@changes_table
def _hand_over(table: Table, guest: User, member: User) -> Events:
    seat, own = table.row_of(guest), table.row_of(member)
    if seat is None or (own and own.status != Seat.Status.DECLINED):
        return []
    seating.forget_former_seat(table, member)
    seat.user = member
    seat.save(update_fields=["user"])
    guest.hands.filter(round__match=table.match).update(player=member)
    return [SeatsChanged()]


def withdraw(user: User) -> None:
    """Leave every table that is waiting for this user."""
    for code in user.seats.exclude(todo="").values_list("match__code", flat=True):
        with suppress(Refused):  # a host got there first
            leaving.leave(code, user)
    Seat.objects.filter(asked_by=user).update(asked_by=None)


def delete_account(user: User) -> None:
    withdraw(user)
    with transaction.atomic():
        user.anonymise()
        Rating.objects.filter(user=user).delete()
