"""Members who are signed in without the wait for a password's hash."""

from secrets import token_hex

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore

from accounts.models import User


def new_member() -> User:
    return User.objects.create_user(f"player-{token_hex(6)}")


def cookies_of(user: User) -> dict[str, str]:
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return {settings.SESSION_COOKIE_NAME: str(session.session_key)}
