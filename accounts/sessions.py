"""Django's sessions and sign-in, with the two reads that every request makes compiled once."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from yooloo_site.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _session(self.session_key):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return next(filter(self.user_can_authenticate, _user(user_id)), None)


@prepared
def _session(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


@prepared
def _user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
