"""What each seat will play next: every habit's guess, weighted by how well it has done so far."""

import numpy as np

from games.bots.hunting.grids import STEPS, Floats, Ints, fitted, shares
from games.bots.hunting.habits import Habit, habits, styles
from games.rules import TRICKS

# Nobody keeps a habit perfectly, so each is tried with these shares of cards put anywhere.
SLIPS = np.array([0.01, 0.25, 0.4])
SLIP_PRIORS = np.array([0.7, 0.15, 0.15])
# The cards of one hand constrain each other, so ten of them count for less than ten witnesses.
EVIDENCE = 0.6
# A card's own record counts extra, since people often have a habit for a few cards only.
OWN_EVIDENCE = 0.7
# How much a round's evidence still counts one round later. People change their habits.
MEMORY = 0.7


def first_guess() -> Floats:
    """The grid of a seat that has not played yet: each style, as common as it is."""
    grids, priors = zip(*((style.grids, style.prior) for style in styles()), strict=True)
    guess: Floats = np.average(grids, axis=0, weights=priors)
    return guess


def forecast(orders: Ints, points: Ints) -> Floats:
    """One grid a seat, from `orders[round, seat, slot]` and `points[round, seat]`."""
    known = habits(orders, points)
    trust = _trust(known, slots=orders.argsort())
    grids = np.zeros((orders.shape[1], TRICKS, TRICKS))
    for habit, share in zip(known, trust, strict=True):
        grids += habit.latest * share[:, None, :]
    # Whatever trust went to slips is spread over all the slots.
    return fitted(grids + (1 - trust.sum(axis=0))[:, None, :] / TRICKS)


def _trust(known: list[Habit], slots: Ints) -> Floats:
    """The chance that a card follows a habit, indexed `[habit, seat, card]` (Bayes' rule)."""
    hits = _hits(known, slots)
    recency = MEMORY ** np.arange(len(slots))[::-1, None, None]
    record = np.stack(
        [(recency * np.log(hits * (1 - slip) + slip / TRICKS)).sum(axis=1) for slip in SLIPS]
    )
    priors = np.log(np.outer(SLIP_PRIORS, [habit.prior for habit in known]))[..., None, None]
    scores = priors + EVIDENCE * record.sum(axis=-1, keepdims=True) + OWN_EVIDENCE * record
    trust: Floats = np.einsum("s,s...->...", 1 - SLIPS, shares(scores, axis=(0, 1)))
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
