"""Changes to what opens an account: its password, and the address that can reset it.

Callers have checked the member's right to make them. Each is told to the confirmed address.
"""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.notifications import account_mail, outbox


@transaction.atomic
def propose_address(user: User, address: str) -> User:
    """Note an address that awaits confirming. A confirmed one stays in force until then."""
    user = _locked(user)
    if user.email_confirmed:
        user.pending_email = address
        account_mail.tell(user, "address_proposed")
    else:
        user.email = address
    user.save(update_fields=["email", "pending_email"])
    outbox.cancel(user.pk, account_mail.CONFIRM)
    return user


@transaction.atomic
def confirm_address(user: User, address: str) -> bool:
    """Put the address in force, if it still awaits that. Returns whether it is in force."""
    user = _locked(user)
    if address == user.unconfirmed_email:
        account_mail.tell(user, "address_changed")
        _set_address(user, address)
    return user.email_confirmed and user.email == address


@transaction.atomic
def remove_address(user: User) -> None:
    user = _locked(user)
    account_mail.tell(user, "address_removed")
    _set_address(user, "")


@transaction.atomic
def drop_pending_address(user: User) -> None:
    if User.objects.filter(pk=user.pk).exclude(pending_email="").update(pending_email=""):
        outbox.cancel(user.pk, account_mail.CONFIRM)


@transaction.atomic
def save_password(user: User) -> None:
    """Store what `set_password` has set."""
    user.save(update_fields=["password"])
    password_changed(user)


@transaction.atomic
def password_changed(user: User) -> None:
    user = _locked(user)
    # Whoever knew the old password may have proposed it, or made a code.
    drop_pending_address(user)
    user.sign_out_everywhere()
    outbox.cancel(user.pk, account_mail.RESET)
    account_mail.tell(user, "password_changed")


@transaction.atomic
def revoke_all(user: User) -> User:
    """Leave nothing that opens the account. No mail tells of it: the address may be a thief's."""
    user = _locked(user)
    user.set_unusable_password()
    user.save(update_fields=["password"])
    _set_address(user, "")
    user.sign_out_everywhere()
    user.outgoing_messages.filter(due_at__isnull=False).delete()
    return user


def _set_address(user: User, address: str) -> None:
    user.email, user.pending_email = address, ""
    user.email_confirmed = bool(address)
    user.email_confirmed_at = timezone.now() if address else None
    user.save(update_fields=["email", "pending_email", "email_confirmed", "email_confirmed_at"])
    outbox.cancel(user.pk, account_mail.CONFIRM)
    outbox.cancel(user.pk, account_mail.RESET)
    outbox.withdraw_mail(user.pk)


def _locked(user: User) -> User:
    return User.objects.select_for_update().get(pk=user.pk)
