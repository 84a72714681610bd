"""One hunt: forecast the rivals, deal their likely hands, weigh the threats, and reply."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.hunting.forecast import first_guess, forecast
from games.bots.hunting.grids import Floats, Ints, dealt, fitted, shares
from games.bots.hunting.reply import best_order
from games.bots.hunting.stakes import stakes_of
from games.bots.pack import Pack, lean
from games.bots.table import Table
from games.rules import TRICKS, USUAL, Order, Ruleset, score_round

# A bot is not told how long its match is, so it plans for a full one, and studies no more rounds.
FULL_MATCH = 10
# How many deals the forecast is played out over.
DEALS = 768
# Points of noise on each choice, so that nobody can tell which of the near-best orders is coming.
WHIM = 0.03
# The same for the first round, where every match would otherwise start with the same order.
OPENING_WHIM = 0.4
# How many points of a lead one round's luck makes doubtful.
LUCK = 7.0


def ambush(table: Table, rng: Random) -> Order:
    """A first hand that does well against the ways in which most players start.

    It is easier to read across matches than a balanced one: its 10 is usually in slots 7 to 9.
    """
    rivals = table.seats - 1
    grids = np.stack([first_guess(table.ruleset, table.seats)] * rivals)
    return _reply(grids, np.full(rivals, 1 / rivals), OPENING_WHIM, table.ruleset, rng)


def hunt(table: Table, pack: Pack, rng: Random) -> Order:
    """The order that gains most on the rivals who are most likely to win the match."""
    orders = np.array(table.history[-FULL_MATCH:]) - 1
    points = np.array(table.points)
    rivals = [seat for seat in range(table.seats) if seat != table.seat]

    grids = forecast(orders, points[-FULL_MATCH:], table.ruleset)
    grids[list(pack)] = fitted(np.array(lean(pack, table).weights))  # they do not hunt
    threats = _threats(points[:, rivals], [seat not in pack for seat in rivals])
    return _reply(grids[rivals], threats, WHIM, table.ruleset, rng)


def read(history: Sequence[Sequence[Order]], rng: Random) -> Order:
    """The order that wins the most against these seats, for someone who is none of them."""
    points = np.array([score_round(hands).points for hands in history])
    grids = forecast(np.array(history) - 1, points)
    return _reply(grids, np.zeros(len(grids)), WHIM, USUAL, rng)


def _reply(grids: Floats, threats: Floats, whim: float, ruleset: Ruleset, rng: Random) -> Order:
    """The order that gains most on these rivals, give or take a whim."""
    dice = np.random.default_rng(rng.getrandbits(64))
    stakes, deals = stakes_of(ruleset), dealt(grids, DEALS, dice)
    noise = dice.normal(0, whim, (TRICKS, TRICKS)) / stakes.score_cards[:, None]
    return tuple(card + 1 for card in best_order(stakes.odds(deals, threats, noise)))


def _threats(points: Ints, is_prey: list[bool]) -> Floats:
    """For each rival, the chance that it is the one to beat: what a point of theirs costs me."""
    totals = points.sum(axis=0)
    if any(is_prey):
        # Balanced play cannot be read. Cards spent on it would hand the match to everyone else.
        totals = np.where(is_prey, totals, -np.inf)
    rounds_left = max(FULL_MATCH - len(points), 1)
    return shares(totals / (LUCK * rounds_left**0.5))
