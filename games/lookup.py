"""Opening a table by its code."""

from accounts import limits
from accounts.models import User
from games.models import Match
from games.records import Table


def find_table(code: str, user: User | None, address: str) -> Table:
    """The code is a table's only secret, so guessing is limited. Its own players never are."""
    try:
        table = Table.load(code)
    except Match.DoesNotExist:
        limits.WRONG_CODES.spend(address)
        raise
    if table.row_of(user) is None:
        limits.WRONG_CODES.check(address)
    return table
