"""How each level plays."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from bench.arena import Arena
from bench.exact_reply import exact_reply
from bench.reference_players import counter, saver, shuffler
from games.bots import choose_order, choose_pick
from games.bots.pack import hunter, pack_of
from games.bots.table import as_table
from games.rules import CARDS, Order, score_round

RISING = CARDS
FALLING = CARDS[::-1]


def bots_play(level: str, seats: int, rounds: int) -> list[list[Order]]:
    rng = Random(1)
    history: list[list[Order]] = []
    for _ in range(rounds):
        history.append([choose_order(level, seat, seats, history, rng) for seat in range(seats)])
    return history


def test_easy_never_moves_its_three_highest_cards() -> None:
    orders = [hands[0] for hands in bots_play("easy", 3, 10)]
    assert len({(order.index(8), order.index(9), order.index(10)) for order in orders}) == 1
    assert len(set(orders)) > 1


def test_easy_spends_its_ten_before_the_last_two_tricks() -> None:
    slots = {choose_order("easy", 0, 3, [], Random(seed)).index(10) + 1 for seed in range(100)}
    assert slots == {1, 2, 3, 4, 5, 6, 7, 8}


def test_easy_bots_each_have_a_favourite_of_their_own() -> None:
    assert len(set(bots_play("easy", 6, 1)[0])) == 6


def test_answering_the_last_round_beats_easy_bots() -> None:
    assert Arena(10, "test").win_rate(counter, ["easy"]).wins >= 9


def test_normal_keeps_its_high_cards_for_the_dear_tricks() -> None:
    orders = [choose_order("normal", 0, 3, [], Random(seed)) for seed in range(100)]
    assert mean(order[-1] for order in orders) > 7 > 4 > mean(order[0] for order in orders)


def test_normal_leans_towards_what_would_have_won_the_last_round() -> None:
    last = [RISING, RISING, FALLING]

    def points(history: list[list[Order]]) -> float:
        orders = (choose_order("normal", 0, 3, history, Random(seed)) for seed in range(200))
        return mean(score_round([order, *last[1:]]).points[0] for order in orders)

    assert points([last]) > points([]) + 2


def test_hard_takes_nearly_all_it_can_from_rivals_who_repeat_themselves() -> None:
    hands = bots_play("easy", 4, 1)[0]
    order = choose_order("hard", 0, 4, [hands] * 4, Random(1))
    best = score_round([exact_reply(hands[1:]), *hands[1:]]).points[0]
    assert score_round([order, *hands[1:]]).points[0] >= 0.9 * best


def test_hard_opens_with_its_ten_in_no_slot_more_than_a_third_of_the_time() -> None:
    slots = Counter(choose_order("hard", 0, 4, [], Random(seed)).index(10) for seed in range(300))
    assert max(slots.values()) < 100
    assert min(slots) >= 4


def openings(levels: tuple[str | None, ...]) -> list[Order]:
    return [choose_order("hard", 0, 4, [], Random(seed), levels) for seed in range(100)]


def test_the_only_hard_bot_opens_better_against_shufflers_and_savers_than_one_of_two() -> None:
    rng = Random(1)
    tables = [[next(kind(0, [], rng)) for kind in (shuffler, shuffler, saver)] for _ in range(1000)]

    def points(orders: list[Order]) -> float:
        rounds = zip(orders * 10, tables, strict=True)
        return mean(score_round([order, *rivals]).points[0] for order, rivals in rounds)

    alone, paired = ("hard", None, None, None), ("hard", "hard", None, None)
    assert points(openings(alone)) > points(openings(paired)) + 1


def test_the_only_hard_bot_varies_its_opening() -> None:
    orders = openings(("hard", None, None, None))
    assert len(set(orders)) > 90
    assert max(Counter(order.index(10) for order in orders).values()) < 70


def test_hard_varies_its_showdown_pick() -> None:
    picks = Counter(choose_pick("hard", 0, 6, [], Random(seed)) for seed in range(200))
    assert {7, 8, 9, 10} <= set(picks)
    assert max(picks.values()) < 100


@pytest.mark.parametrize("levels", [("hard", None, "hard", "hard"), ()])
def test_hard_bots_agree_that_the_one_with_the_most_points_hunts(
    levels: tuple[str | None, ...],
) -> None:
    hands = [(3, 1, 5, 2, 4, 6, 7, 8, 9, 10)] * 4
    hands[1], hands[2] = RISING, (3, 1, 5, 2, 4, 6, 7, 8, 10, 9)
    tables = [as_table(seat, 4, [hands], levels) for seat in (0, 2, 3)]
    assert {hunter(pack_of(table), table) for table in tables} == {2}


def test_hard_bots_that_do_not_hunt_crowd_the_slots_that_their_rival_likes() -> None:
    def tens_in_slot_seven(theirs: Order) -> int:
        history, levels = [[FALLING, RISING, RISING, theirs]], ("hard", "hard", "hard", None)
        orders = (choose_order("hard", 1, 4, history, Random(seed), levels) for seed in range(200))
        return sum(order[6] == 10 for order in orders)

    assert tens_in_slot_seven((1, 2, 3, 4, 5, 6, 10, 7, 8, 9)) > 2 * tens_in_slot_seven(RISING)


def test_nobody_can_pass_for_a_hard_bot_where_levels_are_shown() -> None:
    table = as_table(0, 3, bots_play("hard", 3, 1), ("hard", None, "easy"))
    assert pack_of(table) == (0,)


@pytest.mark.parametrize("show_levels", [True, False])
def test_three_hard_bots_do_not_hand_the_match_to_a_saver(show_levels: bool) -> None:
    assert Arena(16, "test").win_rate(saver, ["hard"], show_levels=show_levels).share <= 0.25
