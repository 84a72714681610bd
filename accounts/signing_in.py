"""What signing in and signing up come down to, whichever page asked for them."""

from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, login
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import devices, guests, limits, notices, outages, personal_data
from accounts.models import FormerGuest, User
from accounts.notifications import account_mail

LEAVE_GUEST = "leave_guest"  # a checkbox


def own_guest(request: HttpRequest) -> User | None:
    """The guest of this browser, unless whoever sends the form says that it is someone else.

    A suspended one stays behind, or signing in would give their clubs and matches back to them.
    """
    user = guests.current_user(request)
    is_own = user and user.is_guest and user.is_active and not request.POST.get(LEAVE_GUEST)
    return user if is_own else None


def sign_in(request: HttpRequest, user: User, *, is_new_device: bool = False) -> None:
    """Whatever they had here as a guest comes along."""
    if is_new_device and guests.current_user(request) != user:
        _tell_of_new_device(request, user)  # first, so that no failure lets one in untold
    if (guest := own_guest(request)) and guest != user:
        _bring_along(request, guest, user)
    login(request, user)
    notices.dismiss(request.session)


def _tell_of_new_device(request: HttpRequest, user: User) -> None:
    name = devices.name_of(request)
    notices.tell(user.devices.all(), notices.Kind.NEW_DEVICE, name)
    if user.email_confirmed:
        with suppress(limits.LimitReached):
            limits.MAILS_BY_RECIPIENT.spend(("new_device", user.pk))
            account_mail.tell(user, "new_device", device=name)


def _bring_along(request: HttpRequest, guest: User, user: User) -> None:
    advice = _(
        "The server cannot use its database just now. Your matches move to %(name)s by themselves, "
        "and nothing is lost. Sign in again shortly."
    ) % {"name": user.name}
    note = partial(outages.note_saved, request, _("You are not signed in yet"), advice)
    for text in personal_data.merge(guest, user, note):
        messages.warning(request, text)
    guests.note_move(request, guest.username)


@transaction.atomic
def make_member(request: HttpRequest, member: User) -> bool:
    """Save a new member, who may be a guest's own row. False if that guest is one no longer.

    A guest's other devices stay signed in, and are told. Nothing shows which of them is the
    guest's own, so signing them out would let a borrower of this one take the guest's matches.
    """
    if member.pk is None:
        member.save()
        return True
    guest = User.objects.select_for_update().filter(pk=member.pk, kind=User.Kind.GUEST).first()
    if guest is None:
        return False
    # Writing the whole row would undo a sanction that came while the password was being hashed.
    member.save(update_fields=["kind", "username", "nickname", "password", "email", "language"])
    member.codes.all().delete()  # made without a password
    FormerGuest.objects.update_or_create(cookie=guest.username, defaults={"successor": member})
    stays_in = {HASH_SESSION_KEY: member.get_session_auth_hash()}
    notices.tell(devices.others(request, member), notices.Kind.SIGNED_UP, member.name, stays_in)
    guests.note_move(request, guest.username)
    return True
