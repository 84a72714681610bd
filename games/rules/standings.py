"""Who is ahead."""

from collections.abc import Sequence

from games.rules.rounds import RoundResult


def ranks(scores: Sequence[int]) -> tuple[int, ...]:
    """One rank a seat. Equal totals share a rank: 1, 1, 3."""
    return tuple(1 + sum(other > score for other in scores) for score in scores)


def share_beaten(rank: int, other_ranks: Sequence[int]) -> int:
    """The percentage of the other seats that finished behind. A tie counts half.

    So the mean is 50 at a table of any size.
    """
    halves = sum((other >= rank) + (other > rank) for other in other_ranks)
    return (100 * halves + len(other_ranks)) // (2 * len(other_ranks))


def totals(results: Sequence[RoundResult], seats: int) -> list[int]:
    points = [result.points for result in results]
    return [sum(each[seat] for each in points) for seat in range(seats)]
