"""What the tables hold about a player. `accounts.features` says when each function is called."""

from typing import Any

from django.db.models import Manager, Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Invitation
from games.table.actions import accounts
from games.table.listeners import notices

erase = accounts.forget
withdraw = accounts.withdraw
catch_up = notices.catch_up


def download(user: User) -> dict[str, Any]:
    return {
        "invitations": _rows(user.invitations, "created_at", "answer", "answered_at"),
        "invitations_sent": _rows(user.invitations_sent, "created_at", "answer"),
        "seat_requests": _rows(user.seat_requests, "created_at", "answer"),
        "bench": _rows(user.bench_places, "joined_at", "next_since"),
        "removed_from": _rows(user.bans),
        "participations": _rows(
            user.participations, "as_member", "first_round", "last_round", "ending"
        ),
        "lines": _rows(user.lines, "created_at", "text", "is_removed"),
    }


def _rows(relation: Manager[Any], *fields: str) -> list[dict[str, Any]]:
    """With each one's match by its code."""
    stored = relation.order_by("pk").values_list("match__code", *fields)
    return [dict(zip(("match", *fields), row, strict=True)) for row in stored]


def merge(guest: User, into: User) -> list[str]:
    shared = accounts.adopt(guest, into)
    if into.is_guest:
        # A browser remembers one guest, so signing out would not lead back to the first.
        shared = [code for code in shared if accounts.keep_one_seat(code, guest, into)]
        message = _("You had two seats in match %(code)s. You have left the one from this device.")
    else:
        message = _(
            "Your account already has a seat in match %(code)s, so your guest seat there "
            "stays separate. Sign out to play it."
        )
    return [message % {"code": code} for code in shared]


def knows(user: User, other: User) -> bool:
    """Sharing a table is not enough, since a challenge seats its rivals before they answer.

    Nor is meeting at an open table, or in its revenges.
    """
    by_chance = Q(match__among_strangers=True, match__rematch_of__isnull=False)
    sent, received = (each.exclude(by_chance) for each in (user.invitations_sent, user.invitations))
    played = user.seats.filter(rank__isnull=False, match__among_strangers=False)
    return (
        sent.filter(to=other).exists()
        or received.filter(by=other, answer=Invitation.Answer.ACCEPTED).exists()
        or played.filter(match__seats__user=other).exists()
    )
