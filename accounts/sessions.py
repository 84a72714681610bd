"""Being signed in."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


class Backend(ModelBackend):
    """Django's own, under the name that stored sessions have for it."""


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
