"""A player's stored figures. They belong to seats, and so follow a merge by themselves."""

from collections.abc import Iterator
from typing import Any

from accounts.models import User
from games.models import Seat
from games.review.models import Analysis

BATCH = 50


def download(user: User) -> dict[str, Any]:
    return {"reviews": _batches(user)}


def _batches(user: User) -> Iterator[list[dict[str, Any]]]:
    # A rival may have opened the review of a match whose end the user has yet to turn over.
    own = Analysis.objects.filter(seat__user=user).exclude(seat__in=Seat.objects.unseen_by(user))
    rows, last = own.order_by("pk").values_list("pk", "seat__match__code", "rounds"), 0
    while batch := list(rows.filter(pk__gt=last)[:BATCH]):
        yield [{"match": code, "rounds": rounds} for _seat, code, rounds in batch]
        last = batch[-1][0]


def erase(user: User) -> None:
    Analysis.objects.filter(seat__user=user).delete()
