"""What every level promises to its caller."""

import random
import subprocess
import sys
from copy import deepcopy
from pathlib import Path
from random import Random
from typing import Any

import pytest

from games.bots import LEVELS, choose_order, choose_pick
from games.rules import CARDS

every_level = pytest.mark.parametrize("level", LEVELS)


def random_history(seats: int, rounds: int) -> list[list[list[int]]]:
    rng = Random(0)
    return [[rng.sample(CARDS, 10) for _ in range(seats)] for _ in range(rounds)]


@every_level
@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 7, 12])
@pytest.mark.parametrize("rounds", [0, 1, 2, 3, 9, 25])
def test_an_order_is_a_tuple_of_the_ten_cards(level: str, seats: int, rounds: int) -> None:
    order = choose_order(level, seats - 1, seats, random_history(seats, rounds), Random(1))
    assert type(order) is tuple
    assert sorted(order) == list(CARDS)
    assert {type(card) for card in order} == {int}


@every_level
@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize("rounds", [0, 1, 4, 12])
def test_an_order_is_the_ten_cards_with_thorns_too(level: str, seats: int, rounds: int) -> None:
    for levels in ((), [level] * seats, [level] + [None] * (seats - 1)):
        order = choose_order(
            level, 0, seats, random_history(seats, rounds), Random(1), levels, True
        )
        assert sorted(order) == list(CARDS)


@every_level
def test_a_bot_copes_with_a_table_where_nobody_ever_won_a_trick(level: str) -> None:
    assert sorted(choose_order(level, 0, 6, [[CARDS] * 6] * 9, Random(1))) == list(CARDS)


@every_level
@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 7])
@pytest.mark.parametrize("failed", [0, 1, 2])
def test_a_pick_is_a_card(level: str, seats: int, failed: int) -> None:
    pick = choose_pick(level, 0, seats, [[10] * seats] * failed, Random(1))
    assert type(pick) is int
    assert pick in CARDS


@every_level
def test_an_order_depends_only_on_finished_rounds_and_the_seed(level: str) -> None:
    history = random_history(4, 5)
    first = choose_order(level, 0, 4, history, Random(1))
    for rival in (1, 2, 3):
        choose_order(level, rival, 4, history, Random(rival))
    as_tuples = tuple(tuple(tuple(order) for order in hands) for hands in history)
    assert choose_order(level, 0, 4, as_tuples, Random(1)) == first


@every_level
def test_a_bot_leaves_its_arguments_and_the_global_generator_alone(level: str) -> None:
    history, levels = random_history(3, 4), [level, None, None]
    before = deepcopy((history, levels, random.getstate()))
    choose_order(level, 0, 3, history, Random(1), levels)
    assert (history, levels, random.getstate()) == before


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"level": "brutal"}, "'brutal' is not a level"),
        ({"seat": 3}, "no seat 3"),
        ({"seat": -1}, "no seat -1"),
        ({"seat": True}, "no seat True"),
        ({"seats": 1}, "2 seats or more, not 1"),
        ({"seats": "3"}, "2 seats or more, not '3'"),
        ({"history": None}, "Rounds come as a sequence"),
        ({"history": [[CARDS] * 2]}, "Round 1 has 2 seats, not 3"),
        ({"history": [[CARDS] * 3, [CARDS[1:]] * 3]}, "Round 2 .* 10 cards, not 9"),
        ({"history": [CARDS]}, "Round 1 is not valid"),
        ({"levels": ["hard"]}, "needs 3 levels or none, not 1"),
        ({"levels": ["hard", None, "person"]}, "'person' is not a level"),
    ],
)
def test_an_impossible_table_is_refused_with_the_reason(
    mistake: dict[str, Any], message: str
) -> None:
    table: dict[str, Any] = {"level": "easy", "seat": 0, "seats": 3, "history": []}
    with pytest.raises(ValueError, match=message):
        choose_order(**table | mistake, rng=Random(1))


@pytest.mark.parametrize(
    ("earlier", "message"),
    [
        ([[10, 10]], "Showdown 1 has 2 seats, not 3"),
        ([[11, 11, 11]], "11 is not a card"),
        ([[10, 10, 10]] * 3, "lost after 3 showdowns"),
    ],
)
def test_an_impossible_showdown_is_refused_with_the_reason(
    earlier: list[list[int]], message: str
) -> None:
    with pytest.raises(ValueError, match=message):
        choose_pick("normal", 0, 3, earlier, Random(1))


def test_numpy_is_not_loaded_until_a_hard_bot_hunts() -> None:
    script = """
import random, sys
from games.bots import choose_order
history = [[range(1, 11)] * 3]
for level in ("easy", "normal", "hard"):
    assert "numpy" not in sys.modules
    choose_order(level, 0, 3, history, random.Random(1))
assert "numpy" in sys.modules and "django" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)
