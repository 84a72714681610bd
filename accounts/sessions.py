"""Django's sessions and sign-in, with the two reads that every request makes written in SQL.

Building and compiling a queryset costs several times as much as running it.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        sql = "SELECT * FROM django_session WHERE session_key = %s"
        for session in Session.objects.raw(sql, [self.session_key]):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()


class Backend(ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        found = User.objects.raw("SELECT * FROM accounts_user WHERE id = %s", [user_id])
        return next((user for user in found if self.user_can_authenticate(user)), None)
