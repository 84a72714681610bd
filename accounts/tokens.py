"""The signed links in mail."""

import re
from datetime import timedelta

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.utils.crypto import constant_time_compare

from accounts.models import User

CONFIRM_WITHIN = timedelta(days=7)


class ResetTokens(PasswordResetTokenGenerator):
    """Django's tokens, which last only while the address that they went to stays confirmed."""

    def check_token(self, user: User | None, token: str | None) -> bool:
        # Release 1.0.0 sent links to unconfirmed addresses too.
        if not (user and user.can_sign_in and user.email_confirmed):
            return False
        return super().check_token(user, token)

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return super()._make_hash_value(user, timestamp) + _since(user)


resetting = ResetTokens()


def for_confirming(user: User) -> str:
    return signing.dumps([user.pk, user.unconfirmed_email], salt="confirm")


def confirming(token: str) -> tuple[User, str] | None:
    """The member and the address that the token is for, if they still have it or want it."""
    try:
        pk, address = signing.loads(token, salt="confirm", max_age=CONFIRM_WITHIN)
    except signing.BadSignature:
        return None
    user = User.objects.members().filter(pk=pk).first()
    return (
        (user, address)
        if user and address and address in (user.email, user.pending_email)
        else None
    )


def for_unsubscribing(user: User) -> str:
    return signing.Signer(salt=f"unsubscribe{_since(user)}").sign(str(user.pk))


def unsubscribing(token: str) -> User | None:
    """The member, as long as they have the address that the token went to."""
    pk = re.match(r"[0-9]{1,18}(?=:)", token)
    user = pk and User.objects.filter(pk=pk[0], email_confirmed=True).first()
    return user if user and constant_time_compare(token, for_unsubscribing(user)) else None


def _since(user: User) -> str:
    """Or going back to an old address would revive its links. With no date, they are 1.0.0's."""
    return user.email_confirmed_at.isoformat() if user.email_confirmed_at else ""
