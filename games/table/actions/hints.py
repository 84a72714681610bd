"""The hints of a first match. Each is noted on the user, so that it returns on no device."""

from collections.abc import Collection

from accounts.models import User


def retire(user: User, hints: Collection[str]) -> None:
    if not set(hints).issubset(user.hints_seen):
        user.refresh_from_db(fields=["hints_seen"])  # a socket's user is as old as the socket
        user.hints_seen = sorted({*user.hints_seen, *hints})
        user.save(update_fields=["hints_seen"])
