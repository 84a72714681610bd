"""The parts of a hunt, each against the rules or a worked example."""

from collections.abc import Callable
from random import Random

import numpy as np
import pytest

from bench.exact_reply import exact_reply
from games.bots.hunting.forecast import forecast
from games.bots.hunting.grids import certain, dealt, fitted
from games.bots.hunting.hindsight import likely_replies
from games.bots.hunting.outcomes import ME, NOBODY, winners
from games.bots.hunting.reply import best_order
from games.bots.hunting.stakes import Odds, stakes_of
from games.rules import CARDS, USUAL, Order, score_round, trick_winner

History = list[list[Order]]

STAKES = stakes_of(USUAL)
ODD = (4, 9, 1, 7, 10, 2, 6, 3, 8, 5)
OTHER = (6, 2, 8, 10, 3, 5, 1, 9, 4, 7)

HABITS: dict[str, Callable[[History], Order]] = {
    "repeating": lambda history: ODD,
    "falling": lambda history: CARDS[::-1],
    "alternating": lambda history: (ODD, OTHER)[len(history) % 2],
    "shifting by three": lambda history: history[-1][0][3:] + history[-1][0][:3],
    "mirroring": lambda history: history[-1][0][::-1],
    "copying a neighbour": lambda history: history[-1][1],
    "changing favourite": lambda history: ODD if len(history) < 4 else OTHER,
}


def watch(habit: Callable[[History], Order], rounds: int) -> History:
    """Seat 0 keeps the habit, and two others shuffle."""
    rng = Random(1)
    history: History = []
    for _ in range(rounds):
        others = [tuple(rng.sample(CARDS, 10)) for _ in range(2)]
        history.append([habit(history) if history else ODD, *others])
    return history


def chances(history: History, seat: int, order: Order) -> list[float]:
    """The chance that the forecast gives to each card of this order."""
    points = np.array([score_round(hands).points for hands in history])
    grid = forecast(np.array(history) - 1, points)[seat]
    return [grid[slot, card - 1] for slot, card in enumerate(order)]


@pytest.mark.parametrize("name", HABITS)
def test_a_habit_is_recognised_within_seven_rounds(name: str) -> None:
    history = watch(HABITS[name], 7)
    assert min(chances(history, 0, HABITS[name](history))) > 0.7


def test_a_habit_for_the_top_cards_is_not_taken_for_a_habit_for_all() -> None:
    rng = Random(2)
    history = watch(lambda history: (10, 9, 8, *rng.sample(CARDS[:7], 7)), 8)
    again = chances(history, 0, history[-1][0])
    assert min(again[:3]) > 0.6
    assert np.mean(again[3:]) < 0.35


def test_a_shuffler_is_not_expected_to_repeat_itself() -> None:
    history = watch(HABITS["repeating"], 10)
    again = [chances(history[: last + 1], 1, history[last][1]) for last in range(2, 10)]
    assert np.mean(again) < 0.2  # knowing nothing gives 0.1


@pytest.mark.parametrize("rivals", [1, 2, 3, 5])
def test_many_tricks_at_once_have_the_winners_that_the_rules_give(rivals: int) -> None:
    cards = np.random.default_rng(1).integers(10, size=(rivals, 30, 10))
    meaning = {**{rival: rival for rival in range(rivals)}, ME: rivals, NOBODY: None}
    for (deal, slot, mine), winner in np.ndenumerate(winners(cards)):
        assert meaning[int(winner)] == trick_winner([*cards[:, deal, slot].tolist(), mine])


def test_a_fitted_grid_has_one_card_a_slot_and_one_slot_a_card() -> None:
    grid = fitted(np.random.default_rng(1).random((10, 10)))
    assert np.allclose(grid.sum(axis=0), 1)
    assert np.allclose(grid.sum(axis=1), 1)


def test_each_card_is_dealt_as_often_as_it_is_expected() -> None:
    rising = certain(np.arange(10))
    cards = dealt(0.75 * rising + 0.25 * rising[::-1], 8, np.random.default_rng(1))
    assert sorted(cards[:, 0]) == [0, 0, 0, 0, 0, 0, 9, 9]


def odds_of(gains, ties):
    return Odds(gains[..., None] * STAKES.points[:, None], ties)


def test_a_card_that_wins_anywhere_goes_to_the_dearest_trick() -> None:
    gains = np.zeros((10, 10))
    gains[:, 3] = 1
    assert best_order(odds_of(gains, ties=np.zeros((10, 10))))[9] == 3


def test_a_reply_ties_a_trick_on_purpose_to_take_the_pot() -> None:
    gains, ties = np.zeros((2, 10, 10))
    gains[4, 0] = 1  # one card can win 5 points,
    ties[8, 0] = 1  # or pass 9 points on
    gains[9, 1] = 1  # to a trick that another card wins
    assert best_order(odds_of(gains, ties))[8:] == [0, 1]


@pytest.mark.parametrize("rivals", [2, 3, 5])
@pytest.mark.parametrize("seed", range(5))
def test_likely_replies_include_the_exact_reply(rivals: int, seed: int) -> None:
    rng = Random(seed)
    hands = [rng.sample(CARDS, 10) for _ in range(rivals)]
    outcomes = winners(np.array(hands) - 1)
    grid = likely_replies(outcomes, STAKES.score_cards, greed=12)
    assert np.allclose(grid.sum(axis=0), 1)

    best = exact_reply(hands, rng)
    assert min(grid[slot, card - 1] for slot, card in enumerate(best)) > 1e-3


def test_a_likely_reply_ties_a_trick_on_purpose_to_take_the_pot() -> None:
    outcomes = np.zeros((10, 10), dtype=np.int64)
    outcomes[4, 0] = outcomes[9, 1] = ME
    outcomes[8, 0] = NOBODY
    assert likely_replies(outcomes, STAKES.score_cards, greed=6)[8, 0] > 0.99
    outcomes[9, 1] = 0  # with no way to collect the pot, the 5 points are better
    assert likely_replies(outcomes, STAKES.score_cards, greed=6)[4, 0] > 0.99
