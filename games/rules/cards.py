"""What counts as a card, and as a hand."""

from collections.abc import Iterable
from numbers import Integral

Order = tuple[int, ...]

CARDS: Order = tuple(range(1, 11))


def as_card(value: object) -> int:
    """The value as a card, or a ValueError that says why it is none."""
    # True equals 1 and 2.0 equals 2, so membership alone would let them through.
    if isinstance(value, bool) or not isinstance(value, int | Integral) or value not in CARDS:
        raise ValueError(f"{value!r} is not a card: cards are the numbers 1 to 10.")
    return int(value)


def as_order(values: Iterable[object]) -> Order:
    """The values as a hand, or a ValueError that says why they are none."""
    order = tuple(as_card(value) for value in values)
    if len(order) != len(CARDS):
        raise ValueError(f"A hand has 10 cards, not {len(order)}.")
    if missing := set(CARDS).difference(order):
        repeated = max(order, key=order.count)
        raise ValueError(f"Card {repeated} is repeated, and card {min(missing)} is missing.")
    return order
