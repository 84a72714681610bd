"""The mail that is about an account, not about a match."""

import secrets
from copy import copy

from django.conf import settings
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts import tokens
from accounts.models import User
from accounts.notifications import outbox

CONFIRM, RESET = "confirm", "reset"


def ask_to_confirm(user: User) -> None:
    recipient = copy(user)
    recipient.email = user.unconfirmed_email
    _write(recipient, CONFIRM, path=reverse("confirm_email", args=[tokens.for_confirming(user)]))


def offer_reset(user: User) -> None:
    uid = urlsafe_base64_encode(str(user.pk).encode())
    token = tokens.resetting.make_token(user)
    _write(user, RESET, path=reverse("password_reset_confirm", args=[uid, token]))


def tell(user: User, change: str, **context: str) -> None:
    """Tell a member of a change to their account. An unconfirmed address may be a stranger's."""
    if settings.SENDS_MAIL and user.email_confirmed:
        _write(user, change, **context)


def _write(user: User, kind: str, **context: str) -> None:
    outbox.write(user, f"{kind}:{secrets.token_hex(8)}", f"mail/{kind}.txt", context)
