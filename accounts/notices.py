"""What a browser is told about its account, on every page until someone there dismisses it.

A notice lies in that browser's session, so showing it costs no query, and dismissing it on one
device hides it on no other.
"""

from collections.abc import Mapping, MutableMapping
from enum import StrEnum
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Device

KEY = "notices"
MOST = 3  # the newest are kept


class Kind(StrEnum):
    """Their words are in templates/parts/account_notices.html."""

    NEW_DEVICE = "new_device"
    SIGNED_UP = "signed_up"  # this guest has, on another device
    MOVED = "moved"  # this guest's matches belong to an account that is not signed in here


def add(session: SessionBase | MutableMapping[str, Any], kind: Kind, name: str) -> None:
    """`name` is the new device's, or the account's."""
    notice = {"kind": kind.value, "name": name}
    session[KEY] = [*(each for each in session.get(KEY, []) if each != notice), notice][-MOST:]


@transaction.atomic
def tell(
    devices: QuerySet[Device], kind: Kind, name: str, also: Mapping[str, str] | None = None
) -> None:
    """`also` is stored in each of their sessions in the same write."""
    sessions = Session.objects.filter(pk__in=devices.values("session"))
    for session in sessions.select_for_update().order_by("pk"):
        data = session.get_decoded() | dict(also or {})
        add(data, kind, name)
        # Not through the store's `save`, which would prolong the session.
        sessions.filter(pk=session.pk).update(session_data=SessionStore().encode(data))


def dismiss(session: SessionBase) -> None:
    session.pop(KEY, None)
