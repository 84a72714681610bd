"""The signed links in mail."""

from datetime import timedelta

from django.core import signing

from accounts.models import User

CONFIRM_WITHIN = timedelta(days=7)


def for_confirming(user: User) -> str:
    return signing.dumps([user.pk, user.email], salt="confirm")


def confirming(token: str) -> User | None:
    """Whose address the token confirms, if it is still their address."""
    try:
        pk, email = signing.loads(token, salt="confirm", max_age=CONFIRM_WITHIN)
    except signing.BadSignature:
        return None
    return User.objects.members().filter(pk=pk, email=email).first()


def for_unsubscribing(user: User) -> str:
    return signing.Signer(salt="unsubscribe").sign(str(user.pk))


def unsubscribing(token: str) -> User | None:
    try:
        pk = signing.Signer(salt="unsubscribe").unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=pk).first()
