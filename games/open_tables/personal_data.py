"""A player's walk-outs. `accounts.features` says when each function is called."""

from typing import Any

from accounts.models import User
from games.open_tables import walk_outs

clear_away = walk_outs.forget_old


def download(user: User) -> dict[str, Any]:
    stored = user.walk_outs.order_by("pk").values_list("match__code", "at")
    return {"walk_outs": [{"match": code, "at": at} for code, at in stored]}


def merge(guest: User, into: User) -> None:
    guest.walk_outs.exclude(match__in=into.walk_outs.values("match")).update(user=into)


def erase(user: User) -> None:
    user.walk_outs.all().delete()
