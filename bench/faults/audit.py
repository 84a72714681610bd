"""The players' logs against the database."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bench.client.move import Move
from bench.faults import stored
from bench.faults.party import SEATS, MatchLog
from bench.faults.stored import StoredMatch, StoredSeat
from games.rules import TRICKS, score_round


async def audit_moves(url: str, logs: Sequence[MatchLog]) -> list[str]:
    """Every acknowledged move is stored, and nothing else but moves that were sent.

    This holds at any moment, so it may run while matches go on.
    """
    logs = [log for log in logs if log.code]
    # Noted before reading: a move that is acknowledged later need not be in what is read.
    promises = [
        (log, name, player, [move for move in player.moves if move.is_acknowledged])
        for log in logs
        for name, player in log.players.items()
    ]
    matches = (await stored.read(url, [log.code for log in logs])).matches
    faults = []
    for log, name, player, acknowledged in promises:
        seat = next((seat for seat in matches[log.code].seats if seat.username == name), None)
        found = [*_lost(acknowledged, seat), *_unsent(player.moves, seat)] if seat else ["no seat"]
        faults += [f"{log.code}, {name}: {fault}" for fault in found]
    return faults


async def audit_endings(url: str, logs: Sequence[MatchLog]) -> list[str]:
    """Every match was played out, and was scored and rated once."""
    database = await stored.read(url, [log.code for log in logs])
    faults = [
        f"{log.code}: {fault}"
        for log in logs
        for fault in _ended_badly(log, database.matches[log.code])
    ]
    played = Counter(name for log in logs for name in log.players)
    return faults + [
        f"{name} played {matches} matches, and was rated for {rated}"
        for name, matches in played.items()
        if (rated := database.rated_matches.get(name, 0)) != matches
    ]


def _lost(acknowledged: list[Move], seat: StoredSeat) -> list[str]:
    return [f"lost {move}" for move in acknowledged if not _is_stored(move, seat)]


def _is_stored(move: Move, seat: StoredSeat) -> bool:
    if move.action == "lock":
        return seat.cards.get(move.round, ())[move.trick - 1 :][: len(move.cards)] == move.cards
    is_turned = seat.revealed.get(move.round, 0) >= move.trick
    return is_turned and (move.action == "reveal" or seat.round > move.round)


def _unsent(sent: list[Move], seat: StoredSeat) -> Iterator[str]:
    """A doubled move shows as a card, a turn or a round that nobody asked for."""
    for number, cards in seat.cards.items():
        moves = [move for move in sent if move.round == number]
        laid = {card for move in moves for card in enumerate(move.cards, start=move.trick)}
        if not laid.issuperset(enumerate(cards, start=1)):
            yield f"round {number} holds cards that were never sent for it"
        turned = max((move.trick for move in moves if move.action != "lock"), default=0)
        if seat.revealed[number] > turned:
            yield f"round {number} is turned over to {seat.revealed[number]}, not {turned}"
    reached = 1 + max((move.round for move in sent if move.action == "next"), default=0)
    if seat.round > reached:
        yield f"is in round {seat.round}, not {reached}"


def _ended_badly(log: MatchLog, match: StoredMatch) -> Iterator[str]:
    if log.is_stuck:
        yield f"is stuck, with its pages at {log.screens()}"
        return
    people = sorted(seat.username for seat in match.seats if seat.username)
    if (match.state, len(match.seats), people) != ("finished", SEATS, sorted(log.players)):
        yield f"is {match.state}, with {len(match.seats)} seats and {', '.join(people)}"
        return
    points = []
    for number in range(1, log.length + 1):
        hands = [seat.cards[number] for seat in match.seats]
        picks = zip(*(hand[TRICKS:] for hand in hands), strict=True)
        points.append(score_round([hand[:TRICKS] for hand in hands], picks).points)
    earned = [sum(each) for each in zip(*points, strict=True)]
    if (scores := [seat.score for seat in match.seats]) != earned:
        yield f"has the scores {scores}, but its cards earn {earned}"
