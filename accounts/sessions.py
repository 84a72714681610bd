"""Being signed in."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from accounts import emails, names
from accounts.models import ResetName, User

ACCOUNTS_AN_ADDRESS = 5  # that are tried, since each costs a hash
PASSWORD_HOLDS = timedelta(minutes=15)  # for the admin, which cannot ask at every step


class Backend(ModelBackend):
    """Stored sessions name this class, so it must keep its path."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        """By name or address. A deactivated member is found too, so that the form can say so."""
        if username is None or password is None:
            return None
        reset = ResetName.objects.filter(key=names.key(username), was_username=True)
        meant = Q(username_key=names.key(username)) | Q(pk__in=reset.values("user"))
        if "@" in username:
            meant |= Q(email_key=emails.key(username))
        members = User.objects.filter(meant, kind=User.Kind.MEMBER)
        found = members.order_by("-email_confirmed", "pk")[:ACCOUNTS_AN_ADDRESS]
        if not found:
            make_password(password)  # or the wait would tell who has an account
        return next((user for user in found if user.check_password(password)), None)

    def user_can_authenticate(self, user: Any) -> bool:
        """`sanctions.SuspensionMiddleware` keeps the suspended from all but their own data."""
        return bool(user.can_sign_in)


def note_password(session: SessionBase) -> None:
    session["password_at"] = timezone.now().timestamp()


def has_fresh_password(session: SessionBase) -> bool:
    age: float = timezone.now().timestamp() - session.get("password_at", 0)
    return 0 <= age < PASSWORD_HOLDS.total_seconds()


@dataclass(frozen=True)
class SignIn:
    """What a socket was opened with. Unlike a request, it outlasts the check of its cookie."""

    session_key: str
    user_id: int
    password: str  # the hash


def ended(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """Those that signing out, expiry, a new password or deactivation has put an end to."""
    sessions = Session.objects.filter(
        pk__in={each.session_key for each in sign_ins}, expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in={each.user_id for each in sign_ins}, is_active=True)
    keys = set(sessions.values_list("pk", flat=True))
    passwords = dict(users.values_list("pk", "password"))
    return {
        each
        for each in sign_ins
        if each.session_key not in keys or passwords.get(each.user_id) != each.password
    }
