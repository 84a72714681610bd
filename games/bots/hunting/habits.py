"""The habits that a hard bot can recognise.

A habit is a guess at everyone's next hand, made after each round from that round and the ones
before it. Its grids are indexed `[round, seat, slot, card]`. A guess that is the same for every
seat has one seat, and a style, which needs no earlier round, is a single grid.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from games.bots.balanced import balanced_mix
from games.bots.hunting.grids import STEPS, Floats, Ints, certain, fitted
from games.bots.hunting.hindsight import likely_replies
from games.bots.hunting.outcomes import ME, NOBODY
from games.bots.hunting.stakes import Stakes, stakes_of
from games.bots.thorns import thorn_slots
from games.rules import TRICKS, Ruleset

ANYTHING = np.full((TRICKS, TRICKS), 1 / TRICKS)

_DISTANCE = np.abs(STEPS[:, None] - STEPS)
_RISING = [fitted(np.exp(-_DISTANCE / spread)) for spread in (0.1, 0.8, 1.3, 3.0)]
_NEARBY = _RISING[2]
# The low cards in any order, and then the high ones.
_BLOCKS = [fitted(1.0 * np.equal.outer(cut > STEPS, cut > STEPS)) for cut in range(3, 8)]

# How much a round still counts one round later, for habits that dwell on recent rounds.
FADING = 0.6
# How strongly a rival who replies prefers one more point: the odds grow by e to this power.
GREED = 3.0
EXACT_GREED = 6.0  # where pots are counted exactly, and a point more is no rounding error
# The same, for each time that a card was seen in a slot, when guessing a favourite order.
LOYALTY = 2.5
# How much likelier than any other slot is the one that a card has never left.
FIXED_ODDS = 150.0


@dataclass(frozen=True, slots=True)
class Habit:
    """One way to choose an order, and what it would lead each seat to play."""

    grids: Floats
    prior: float  # how common it is, relative to the others

    @property
    def is_style(self) -> bool:
        return self.grids.ndim == 2

    @property
    def latest(self) -> Floats:
        """The guess at the round being sorted now."""
        return self.grids if self.is_style else self.grids[-1]

    def after(self, rounds: int) -> "Habit":
        """As it stood when only so many rounds had been played."""
        return self if self.is_style else Habit(self.grids[:rounds], self.prior)


def habits(orders: Ints, points: Ints, ruleset: Ruleset) -> list[Habit]:
    """Every habit's guesses, from `orders[round, seat, slot]` and `points[round, seat]`."""
    hands = certain(orders)
    return [
        *styles(ruleset, seats=orders.shape[1]),
        *_favourites(hands),
        *_variations(orders, hands),
        *_imitations(hands, points),
        *_replies(orders, stakes_of(ruleset)),
    ]


@cache
def styles(ruleset: Ruleset, seats: int) -> tuple[Habit, ...]:
    """Ways to sort that need no earlier round."""
    return (
        Habit(ANYTHING, 12),
        Habit(fitted(np.array(balanced_mix(ruleset, seats).weights)), 2),
        *_sequences(),
        *_ways_with_thorns(list(thorn_slots(ruleset))),
    )


def _sequences() -> Iterator[Habit]:
    """Low cards first, or last."""
    for rising in _RISING:
        yield Habit(rising, 2)
        yield Habit(rising[::-1], 0.3)
    for blocks in _BLOCKS:
        yield Habit(blocks, 0.4)


def _ways_with_thorns(thorns: list[int]) -> Iterator[Habit]:
    """The thorns get the lowest cards, middling ones or the highest, and the other tricks rise."""
    if not thorns:
        return
    others = [slot for slot in range(TRICKS) if slot not in thorns]
    for below, prior in ((0, 0.2), (3, 1), (4, 1), (5, 1), (7, 1)):
        ranks = np.argsort([*others[:below], *thorns, *others[below:]])
        yield Habit(_RISING[1][ranks], prior)
        # Or the other tricks get their cards anyhow.
        anyhow = _RISING[1][ranks]
        anyhow[others] = anyhow[others].mean(axis=0)
        yield Habit(anyhow, prior)


def _favourites(hands: Floats) -> Iterator[Habit]:
    """Returning to one's own earlier orders."""
    usual = _running_mean(hands, fading=1)
    lately = _running_mean(hands, FADING)
    yield Habit(hands, 6)  # the same again
    yield Habit(_delayed(hands, 1), 2)  # two orders in turn
    yield Habit(_delayed(hands, 2), 0.3)  # three orders in turn
    yield Habit(fitted(np.exp(LOYALTY * hands.cumsum(axis=0))), 8)  # one order, disguised
    yield Habit(usual, 2)  # each card where it has been before
    yield Habit(lately, 1)  # or where it has been lately
    yield Habit(_NEARBY @ usual, 1)  # or near there
    yield Habit(fitted(FIXED_ODDS**lately**3), 2)  # a few cards fixed, and the rest anywhere


def _variations(orders: Ints, hands: Floats) -> Iterator[Habit]:
    """Changing one's last order by a rule."""
    for axis in (-2, -1):  # the slots, then the values
        yield Habit(np.flip(hands, axis), 0.3)
        yield Habit(np.roll(hands, 1, axis), 0.2)
        yield Habit(np.roll(hands, -1, axis), 0.2)
    # Whatever rearrangement led to the last order, done once more: this covers longer shifts too.
    before = np.concatenate([orders[:1], orders[:-1]])
    came_from = np.take_along_axis(before.argsort(), orders, axis=-1)
    yield Habit(certain(np.take_along_axis(orders, came_from, axis=-1)), 0.5)


def _imitations(hands: Floats, points: Ints) -> Iterator[Habit]:
    """Copying another seat's last order, or going one higher in every slot."""
    rounds, seats = points.shape
    winner = hands[np.arange(rounds), points.argmax(axis=1), None]
    yield Habit(winner, 2)
    yield Habit(np.roll(winner, 1, axis=-1), 0.3)
    for seat in range(seats):
        yield Habit(hands[:, seat, None], 0.5 / seats)
        yield Habit(np.roll(hands[:, seat, None], 1, axis=-1), 0.3 / seats)


def _replies(orders: Ints, stakes: Stakes) -> Iterator[Habit]:
    """Playing what would have won against the others."""
    seats = orders.shape[1]
    others = np.stack([np.roll(orders, -step, axis=1) for step in range(1, seats)])
    outcomes = stakes.takers(others)
    scores, worth = outcomes == ME, stakes.score_cards[:, None]
    # A tie is as good as a win if the next trick is worth taking, and can be, with the pot.
    can_collect = scores[..., 1:, :].any(axis=-1, keepdims=True) & (worth[1:] > 0)
    scores[..., :-1, :] |= (outcomes[..., :-1, :] == NOBODY) & can_collect
    gains = scores * worth
    to_last = fitted(np.exp(GREED * gains))
    # That will do to recognise the habit. The guess that is played against is worked out in full.
    to_last[-1] = likely_replies(outcomes[-1], stakes.score_cards, EXACT_GREED)
    yield Habit(to_last, 8)
    yield Habit(_delayed(to_last, 1), 0.5)
    yield Habit(fitted(np.exp(GREED * _running_mean(gains, fading=1))), 1)


def _delayed(grids: Floats, rounds: int) -> Floats:
    """The same guesses, some rounds late."""
    late = np.full_like(grids, 1 / TRICKS)
    late[rounds:] = grids[:-rounds]
    return late


def _running_mean(grids: Floats, fading: float) -> Floats:
    """After each round, the mean so far, with older rounds counting for less."""
    means = grids.copy()
    weight = 1.0
    for now in range(1, len(grids)):
        weight = weight * fading + 1
        means[now] = means[now - 1] + (grids[now] - means[now - 1]) / weight
    return means
