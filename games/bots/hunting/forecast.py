"""What each seat will play next: every habit's guess, weighted by how well it has done so far."""

from typing import NamedTuple

import numpy as np

from games.bots.hunting.grids import STEPS, Floats, Ints, fitted, shares
from games.bots.hunting.habits import Habit, habits, styles
from games.rules import TRICKS, USUAL, Ruleset

SLIP_PRIORS = np.array([0.7, 0.15, 0.15])


class Weighing(NamedTuple):
    evidence: float  # what a hand's ten cards count for, against ten witnesses
    own_evidence: float  # what a card's own record counts extra
    memory: float  # how much a round still counts one round later
    slips: tuple[float, float, float]  # each habit is tried with these shares put anywhere


# The cards of one hand constrain each other. People often have a habit for a few cards only, change
# their habits, and keep none perfectly.
WARY = Weighing(evidence=0.6, own_evidence=0.7, memory=0.7, slips=(0.01, 0.25, 0.4))


def first_guess(ruleset: Ruleset, seats: int) -> Floats:
    """The grid of a seat that has not played yet: each style, as common as it is."""
    known = styles(ruleset, seats)
    grids, priors = zip(*((style.grids, style.prior) for style in known), strict=True)
    guess: Floats = np.average(grids, axis=0, weights=priors)
    return guess


def forecast(orders: Ints, points: Ints, ruleset: Ruleset = USUAL) -> Floats:
    """One grid a seat, from `orders[round, seat, slot]` and `points[round, seat]`."""
    return weighed(habits(orders, points, ruleset), orders, WARY)


def weighed(known: list[Habit], orders: Ints, weighing: Weighing) -> Floats:
    """The same, from the guesses that these habits made after each of those rounds."""
    trust = _trust(known, orders.argsort(), weighing)
    grids = np.zeros((orders.shape[1], TRICKS, TRICKS))
    for habit, share in zip(known, trust, strict=True):
        grids += habit.latest * share[:, None, :]
    # Whatever trust went to slips is spread over all the slots.
    return fitted(grids + (1 - trust.sum(axis=0))[:, None, :] / TRICKS)


def _trust(known: list[Habit], slots: Ints, weighing: Weighing) -> Floats:
    """The chance that a card follows a habit, indexed `[habit, seat, card]` (Bayes' rule)."""
    hits, slips = _hits(known, slots), np.array(weighing.slips)
    recency = weighing.memory ** np.arange(len(slots))[::-1, None, None]
    record = np.stack(
        [(recency * np.log(hits * (1 - slip) + slip / TRICKS)).sum(axis=1) for slip in slips]
    )
    priors = np.log(np.outer(SLIP_PRIORS, [habit.prior for habit in known]))[..., None, None]
    whole_hand = record.sum(axis=-1, keepdims=True)
    scores = priors + weighing.evidence * whole_hand + weighing.own_evidence * record
    trust: Floats = np.einsum("s,s...->...", 1 - slips, shares(scores, axis=(0, 1)))
    return trust


def _hits(known: list[Habit], slots: Ints) -> Floats:
    """The chance that each habit gave to what then happened: `[habit, round, seat, card]`."""
    rounds, seats, _ = slots.shape
    round_before = np.arange(rounds - 1)[:, None, None]
    # Only a style has anything to say about the first round.
    hits = np.full((len(known), *slots.shape), 1 / TRICKS)
    for habit, record in zip(known, hits, strict=True):
        if habit.is_style:
            record[:] = habit.grids[slots, STEPS]
        else:
            seat = np.arange(seats)[:, None] if habit.grids.shape[1] == seats else 0
            record[1:] = habit.grids[round_before, seat, slots[1:], STEPS]
    return hits
