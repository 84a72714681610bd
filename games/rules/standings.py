"""Who is ahead."""

from collections.abc import Sequence


def ranks(totals: Sequence[int]) -> tuple[int, ...]:
    """One rank a seat. Equal totals share a rank: 1, 1, 3."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
