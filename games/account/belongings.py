"""What becomes of all that a player has when they sign in, are deactivated, or are no more."""

from django.db import transaction

from accounts.models import User
from games.actions import users
from games.clubs import actions as clubs
from games.daily import actions as daily


def adopt(guest: User, member: User) -> list[str]:
    """Returns the codes of matches in which both have played. There the guest keeps the seat."""
    clubs.adopt(guest, member)
    daily.adopt(guest, member)
    shared = users.adopt(guest, member)
    member.hints_seen = sorted({*member.hints_seen, *guest.hints_seen})
    member.favourite_colour = member.favourite_colour or guest.favourite_colour
    member.allows_double &= guest.allows_double
    member.save(update_fields=["hints_seen", "favourite_colour", "allows_double"])
    for relation in ("refuses", "refused_by", "mutes", "muted_by"):
        getattr(member, relation).add(*getattr(guest, relation).exclude(pk=member.pk))
    guest.letters_that_name_them.update(names=member)
    if not (guest.seats.exists() or guest.hands.exists()):
        guest.delete()
    return shared


def deactivate(user: User) -> None:
    # In this order, so that they cannot sit down again in between.
    user.is_active = False
    user.save(update_fields=["is_active"])
    users.withdraw(user)


def delete(user: User) -> None:
    with transaction.atomic():
        user.anonymise()  # first, for the same reason
        users.forget(user)
        daily.forget(user)
    clubs.forget(user)
    users.withdraw(user)
