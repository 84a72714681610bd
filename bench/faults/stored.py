"""What the database holds. Read with plain SQL, so that no fault in the site can colour it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

import psycopg

SEATS = """
    SELECT m.code, m.state, s.id, u.username, s.round_number, s.score
    FROM games_match m
    JOIN games_seat s ON s.match_id = m.id
    LEFT JOIN accounts_user u ON u.id = s.user_id
    WHERE m.code = ANY(%s) ORDER BY s.id
"""
HANDS = """
    SELECT h.seat_id, r.number, h.revealed,
        ARRAY(SELECT value FROM games_playedcard WHERE hand_id = h.id ORDER BY trick)
    FROM games_hand h JOIN games_round r ON r.id = h.round_id
    WHERE h.seat_id = ANY(%s)
"""
RATED = """
    SELECT u.username, r.matches FROM games_rating r JOIN accounts_user u ON u.id = r.user_id
"""


@dataclass
class StoredSeat:
    username: str | None
    round: int
    score: int | None
    revealed: dict[int, int] = field(default_factory=dict)  # by round, like the next
    cards: dict[int, tuple[int, ...]] = field(default_factory=dict)


@dataclass
class StoredMatch:
    state: str = "missing"
    seats: list[StoredSeat] = field(default_factory=list)


@dataclass
class Stored:
    matches: dict[str, StoredMatch]
    rated_matches: dict[str, int]  # by username


async def read(url: str, codes: list[str]) -> Stored:
    """One consistent view, as soon as the database is up."""
    async with await _connect(url) as database:
        await database.set_isolation_level(psycopg.IsolationLevel.REPEATABLE_READ)
        matches: dict[str, StoredMatch] = defaultdict(StoredMatch)
        seats = {}
        async for code, state, seat_id, *columns in await database.execute(SEATS, [codes]):
            seats[seat_id] = StoredSeat(*columns)
            matches[code].state = state
            matches[code].seats.append(seats[seat_id])
        async for seat_id, number, revealed, cards in await database.execute(HANDS, [[*seats]]):
            seats[seat_id].revealed[number] = revealed
            seats[seat_id].cards[number] = tuple(cards)
        return Stored(matches, dict(await (await database.execute(RATED)).fetchall()))


async def _connect(url: str) -> psycopg.AsyncConnection:
    while True:
        try:
            return await psycopg.AsyncConnection.connect(url)
        except psycopg.OperationalError:
            await asyncio.sleep(0.05)
