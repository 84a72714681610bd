"""The conditional updates that store drafts and cursors. Each says whether it changed a row.

They are SQL because they are most of a site's writes, and the ORM took ten times as long to build
them as the database takes to run them. What two reports race for is a condition on the updated row
itself, so PostgreSQL looks again after waiting for it.
"""

import json
from collections.abc import Sequence

from django.db import connection

from accounts.models import User
from games import timestamps
from games.models import Seat
from games.rules import TRICKS

HELD = ", ".join(f"'{status}'" for status in Seat.HELD)

DRAFT = f"""
    UPDATE games_hand SET draft = %(draft)s, draft_time = %(time)s
    WHERE seat_id = %(seat)s AND (player_id IS NULL OR %(after)s > 0)
    AND (draft_time <= %(time)s OR draft_time > %(now)s)
    AND EXISTS (
        SELECT 1 FROM games_seat s, games_round r
        WHERE s.id = %(seat)s AND s.user_id = %(user)s AND s.status IN ({HELD})
        AND s.invitation_id IS NULL
        AND r.id = games_hand.round_id AND r.number = %(number)s AND r.tricks = %(after)s
    )
"""
TURN = f"""
    UPDATE games_hand SET revealed = %(up_to)s
    WHERE seat_id = %(seat)s AND revealed < %(up_to)s
    AND EXISTS (
        SELECT 1 FROM games_seat s, games_round r, games_match m
        WHERE s.id = %(seat)s AND s.user_id = %(user)s AND s.status IN ({HELD})
        AND s.round_number = %(number)s
        AND r.id = games_hand.round_id AND r.number = %(number)s AND r.tricks >= %(up_to)s
        AND m.id = r.match_id AND NOT m.together
        AND (m.length > %(number)s OR %(up_to)s < {TRICKS})
    )
"""
ENTER = f"""
    UPDATE games_seat SET round_number = %(number)s
    WHERE id = %(seat)s AND user_id = %(user)s AND status IN ({HELD}) AND round_number = %(before)s
    AND EXISTS (
        SELECT 1 FROM games_hand h, games_round r, games_match m
        WHERE h.seat_id = %(seat)s AND h.revealed = r.tricks
        AND r.id = h.round_id AND r.number = %(before)s
        AND m.id = r.match_id AND m.round_number >= %(number)s
    )
"""


def draft(user: User, seat: int, number: int, after: int, cards: Sequence[int], time: int) -> bool:
    """The newest wins. `cards` begins with those played in the `after` tricks so far."""
    now = timestamps.now()
    time = min(time, now)  # a draft from the future would beat all that follow it
    text = json.dumps(list(cards))
    return _run(DRAFT, user, seat=seat, number=number, after=after, draft=text, time=time, now=now)


def turn(user: User, seat: int, number: int, up_to: int) -> bool:
    """Not where tricks turn for everyone, nor a trick that can end the match."""
    return _run(TURN, user, seat=seat, number=number, up_to=up_to)


def enter(user: User, seat: int, number: int) -> bool:
    """Once all tricks of the round before are turned over."""
    return _run(ENTER, user, seat=seat, number=number, before=number - 1)


def _run(statement: str, user: User, **values: int | str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(statement, {"user": user.pk, **values})
        return bool(cursor.rowcount)
