"""A grid is a belief about one hand: `grid[slot, card]` is the chance of that card in that slot.

Every function here takes a stack of any shape, with the grid on the last two axes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules import TRICKS

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]

STEPS = np.arange(TRICKS)  # the slots, or the cards

FITTING_PASSES = 24


def certain(orders: Ints) -> Floats:
    """The grids that leave no doubt about these orders."""
    return np.eye(TRICKS).take(orders, axis=0)


def fitted(weights: Floats) -> Floats:
    """Weights scaled until each slot holds one card and each card has one slot (Sinkhorn)."""
    per_slot: Floats = np.ones(weights.shape[:-1])
    for _ in range(FITTING_PASSES):
        per_card: Floats = 1 / np.einsum("...sc,...s->...c", weights, per_slot)
        per_slot = 1 / np.einsum("...sc,...c->...s", weights, per_card)
    return weights * per_slot[..., :, None] * per_card[..., None, :]


def shares(scores: Floats, axis: int | tuple[int, ...] = 0) -> Floats:
    """Log-weights turned into chances that add up to 1 along the axis (softmax)."""
    weights: Floats = np.exp(scores - scores.max(axis, keepdims=True))
    weights /= weights.sum(axis, keepdims=True)
    return weights


def dealt(grids: Floats, deals: int, dice: np.random.Generator) -> Ints:
    """Cards drawn from the grids, indexed `[..., deal, slot]`.

    Slots are drawn independently, so a deal need not be a legal hand: only its tricks matter.
    """
    # Each card gets its exact share of the deals, which is far less noisy than drawing each one.
    counts = np.diff(np.rint(grids.cumsum(axis=-1) * deals).astype(np.int64), prepend=0)
    cards = np.broadcast_to(STEPS, counts.shape).repeat(counts.ravel())
    shuffled = dice.permuted(cards.reshape(*grids.shape[:-1], deals), axis=-1)
    return np.ascontiguousarray(shuffled.swapaxes(-1, -2))
