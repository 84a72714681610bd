"""Opening a table by its code."""

from accounts import limits
from accounts.models import User
from games.models import Match
from games.table.records import Table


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


def is_shut_out(table: Table, user: User | None) -> bool:
    if table.match.is_daily:
        return table.row_of(user) is None  # its cards are everyone's cards today
    return not table.match.has_ended and table.has_removed(user)
