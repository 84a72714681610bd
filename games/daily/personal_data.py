"""A player's daily tables. `accounts.features` says when each function is called."""

from typing import Any

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.models import Match, PlayedCard


def download(user: User) -> dict[str, Any]:
    attempts = user.daily_attempts.select_related("match").order_by("day", "pk")
    rows = [
        {"date": a.day_id, "match": a.match.code, "practice": a.is_practice, "percent": a.percent}
        for a in attempts
    ]
    return {"daily": rows}


def merge(guest: User, member: User) -> None:
    """Where both have played a day, the account's own attempt is the one that counts."""
    locked = PlayedCard.objects.filter(hand__round__match=OuterRef("match"))
    unplayed = member.daily_attempts.filter(~Exists(locked), day__attempts__user=guest)
    Match.objects.filter(pk__in=unplayed.values("match")).delete()
    for is_practice in (False, True):
        played = member.daily_attempts.filter(is_practice=is_practice).values("day")
        theirs = guest.daily_attempts.filter(is_practice=is_practice)
        Match.objects.filter(pk__in=theirs.filter(day__in=played).values("match")).delete()
        theirs.update(user=member)


def erase(user: User) -> None:
    Match.objects.filter(pk__in=user.daily_attempts.values("match")).delete()
