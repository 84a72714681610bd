"""What this process knows of its own visitors. The sweeper squares it with the database."""

from collections import Counter

# Seats whose page has given a sign of life since the last sweep.
heard: set[int] = set()
# Open sockets, by match code and by caller.
rooms: Counter[str] = Counter()
callers: Counter[str] = Counter()
# Each open room's version at the last sweep. It rides on every pong, so that a page finds out
# about a push that was lost.
versions: dict[str, int] = {}


def take_heard() -> list[int]:
    return [heard.pop() for _ in range(len(heard))]


def leave(counter: Counter[str], key: str) -> None:
    counter[key] -= 1
    if counter[key] <= 0:
        del counter[key]
