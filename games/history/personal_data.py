"""A player's rating and matches, for their download. The table merges and erases the rows."""

from typing import Any

from accounts.models import User
from games.history import exports, matches, ratings


def download(user: User) -> dict[str, Any]:
    return {
        "account": {"rating": ratings.own_rating(user)},
        "matches": exports.batches(user, matches.Filter(with_solo=True)),
    }
