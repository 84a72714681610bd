"""The queries that every tap makes, in SQL.

Building and compiling a queryset costs several times as much as running it.
"""

from collections.abc import Collection

from django.db import connection

from accounts.models import User
from games.models import Hand, Match, Round, Seat

# Enough to name a player and write to them. Anything else is read if it is ever asked for.
USER_COLUMNS = (
    "id, username, kind, nickname, is_active, email, email_confirmed, wants_mail, language"
)


def match(code: str, *, lock: bool) -> Match:
    """Raises Match.DoesNotExist."""
    # SQLite has no row locks: its transactions take turns.
    locking = " FOR NO KEY UPDATE" if lock and connection.features.has_select_for_update else ""
    for found in Match.objects.raw(f"SELECT * FROM games_match WHERE code = %s{locking}", [code]):
        return found
    raise Match.DoesNotExist


def seats(match_ids: Collection[int]) -> list[Seat]:
    """With their users, oldest first."""
    sql = f"SELECT * FROM games_seat WHERE match_id IN {_blanks(match_ids)} ORDER BY id"
    found = list(Seat.objects.raw(sql, [*match_ids]))
    user_ids = {seat.user_id for seat in found if seat.user_id}
    sql = f"SELECT {USER_COLUMNS} FROM accounts_user WHERE id IN {_blanks(user_ids)}"
    users = {user.pk: user for user in User.objects.raw(sql, [*user_ids])}
    for seat in found:
        if seat.user_id:
            Seat.user.field.set_cached_value(seat, users[seat.user_id])
    return found


def rounds(match_ids: Collection[int], numbers: Collection[int]) -> list[Round]:
    where = f"match_id IN {_blanks(match_ids)} AND number IN {_blanks(numbers)}"
    return list(
        Round.objects.raw(f"SELECT * FROM games_round WHERE {where}", [*match_ids, *numbers])
    )


def hands(round_ids: Collection[int]) -> list[Hand]:
    sql = f"SELECT * FROM games_hand WHERE round_id IN {_blanks(round_ids)}"
    return list(Hand.objects.raw(sql, [*round_ids]))


def cards(hand_ids: Collection[int]) -> list[tuple[int, int, int, bool]]:
    """Each card's hand, trick and value, and whether a stand-in played it. In order of play."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT hand_id, trick, value, by_stand_in FROM games_playedcard "
            f"WHERE hand_id IN {_blanks(hand_ids)} ORDER BY hand_id, trick",
            [*hand_ids],
        )
        return list(cursor.fetchall())


def store_revealed(hand: Hand) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE games_hand SET revealed = %s WHERE id = %s", [hand.revealed, hand.pk]
        )


def _blanks(values: Collection[int]) -> str:
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"
