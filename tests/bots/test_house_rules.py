"""How the bots play the duel and thorns."""

from random import Random
from statistics import mean

import numpy as np
import pytest

from bench.arena import Arena
from bench.exact_reply import exact_reply
from bench.reference_players import shuffler
from bench.tactics import THORN_TACTICS
from bench.thorn_players import AWARE
from games.bots import LEVELS, choose_order, choose_pick
from games.bots.hunting.caution import with_caution
from games.bots.hunting.forecast import forecast
from games.bots.hunting.odds import expectations
from games.bots.hunting.reply import gain, mean_gain
from games.bots.hunting.stakes import stakes_of
from games.bots.pack import hunter, pack_of
from games.bots.table import as_table
from games.rules import CARDS, points_spread, ruleset_of, score_round

THORNS = ruleset_of("thorns")
ODD = (4, 9, 1, 7, 10, 2, 6, 3, 8, 5)
# The worked example of a round with thorns, which ends 6, 13 and 0.
WORKED = (
    (4, 5, 1, 7, 2, 3, 8, 9, 6, 10),
    (4, 6, 2, 8, 10, 3, 9, 7, 1, 5),
    (4, 2, 10, 6, 7, 3, 5, 8, 1, 9),
)


def odds_against(*rivals):
    return stakes_of(THORNS).odds(np.array(rivals)[:, None] - 1, threats=np.zeros(len(rivals)))


@pytest.mark.parametrize(("seat", "points"), [(0, 6), (1, 13), (2, 0)])
def test_against_known_hands_an_order_expects_what_it_takes(seat, points):
    odds = odds_against(*WORKED[:seat], *WORKED[seat + 1 :])
    assert gain(odds, np.array(WORKED[seat]) - 1) == points


def test_two_tied_tricks_turn_a_thorn_into_a_gain_for_the_highest_card():
    order = (1, 2, 3, 4, 5, 6, 7, 8, 10, 9)  # all eight ties and the thorn make 9
    assert gain(odds_against(CARDS), np.array(order) - 1) == 9


@pytest.mark.parametrize("hands", [WORKED, WORKED[:2], [CARDS] * 2])
def test_a_shuffled_hand_expects_the_mean_of_the_spread(hands):
    spread = points_spread(hands, 0, thorns=True)
    exact = np.average([*spread], weights=[*spread.values()])
    assert mean_gain(odds_against(*hands[1:])) == pytest.approx(exact)


def test_the_review_expects_a_loss_of_an_order_that_keeps_taking_the_thorns():
    rivals, order = (CARDS, (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)), (9, 10, 1, 3, 4, 2, 6, 7, 5, 8)
    rounds = [(order, *rivals)] * 6
    expected = expectations(rounds, [1, 2], {5: order}, THORNS)[5]
    assert expected.chosen == pytest.approx(1 + 2 - 3 - 6 - 9, abs=1)


def test_a_rival_who_answers_the_last_round_is_expected_to_mind_the_thorns():
    rng, rounds = Random(1), [(ODD, CARDS)]
    for _ in range(6):
        rounds.append((exact_reply(rounds[-1][1:], rng, thorns=True), rng.sample(CARDS, 10)))
    grid = forecast(np.array(rounds) - 1, np.zeros((7, 2), dtype=int), THORNS)[0]
    reply = exact_reply(rounds[-1][1:], rng, thorns=True)
    assert mean(grid[slot, card - 1] for slot, card in enumerate(reply)) > 0.5


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [3, 4, 6])
def test_no_bot_opens_with_a_one_or_a_two_on_a_thorn(level, seats):
    for seed in range(30):
        order = choose_order(level, 0, seats, [], Random(seed), thorns=True)
        assert min(order[2::3]) > 2


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_a_bot_that_takes_over_a_seat_moves_its_low_cards_off_the_thorns(level):
    for seed in range(30):
        order = choose_order(level, 0, 2, [[ODD, CARDS]], Random(seed), thorns=True)
        assert min(order[2::3]) > 3


def test_hard_bots_do_not_gang_up_with_one_card_for_each_thorn():
    levels = ["hard", "hard", "hard", None]
    orders = [choose_order("hard", 0, 4, [], Random(seed), levels, True) for seed in range(100)]
    assert all(np.bincount(cards).max() < 70 for cards in np.array(orders).T[2::3])


def test_hard_bots_know_each_other_and_count_the_thorns_to_agree_on_a_hunter():
    hands = [choose_order("hard", seat, 3, [], Random(seat), thorns=True) for seat in range(2)]
    assert pack_of(as_table(0, 3, [[*hands, CARDS]], (), THORNS)) == (0, 1)
    assert hunter((0, 2), as_table(0, 3, [WORKED], (), THORNS)) == 0


@pytest.mark.parametrize(("seats", "thorns"), [(2, False), (2, True), (4, True)])
def test_hard_takes_nearly_all_it_can_from_rivals_who_repeat_themselves(seats, thorns):
    rivals = [ODD, CARDS, CARDS[::-1]][: seats - 1]
    reply = exact_reply(rivals, thorns=thorns)
    order = choose_order("hard", 0, seats, [[reply, *rivals]] * 4, Random(1), thorns=thorns)
    taken, best = (score_round([each, *rivals], thorns=thorns).points[0] for each in (order, reply))
    assert taken >= 0.9 * best


def test_in_a_duel_hard_is_not_to_be_foreseen_at_the_start_nor_once_it_is_outguessed():
    def most_tens_in_a_slot(history):
        orders = (choose_order("hard", 0, 2, history, Random(s), ["hard", None]) for s in range(20))
        return np.bincount([order.index(10) for order in orders]).max()

    one_higher = (*CARDS[1:], 1)
    assert most_tens_in_a_slot([]) <= 10
    assert most_tens_in_a_slot([[CARDS, one_higher]] * 3) <= 10
    assert most_tens_in_a_slot([[one_higher, CARDS]] * 3) == 20


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_showdown_of_two_is_never_given_away(level):
    assert {choose_pick(level, 0, 2, [[10, 10]], Random(seed)) for seed in range(20)} == {10}


@pytest.mark.parametrize(("seats", "thorns"), [(2, False), (2, True), (4, True)])
def test_each_level_does_better_than_the_one_before(seats, thorns):
    arena = Arena(4, "test", thorns)
    easy, normal, hard = (sum(arena.leads(level, AWARE[:4], seats)) for level in LEVELS)
    assert easy < normal < hard


def test_three_hard_bots_do_not_hand_the_match_to_a_tactic_that_guards_the_thorns():
    tactic = THORN_TACTICS["blocks cut after 5, 4, 6, 8 on thorns"]
    assert sum(Arena(6, "test", thorns=True).leads(tactic, ["hard"])) < 0


def test_the_review_sees_who_keeps_low_cards_off_the_thorns_and_who_does_not():
    rng = Random(1)
    players = [player(0, [], rng) for player in (AWARE[0], shuffler)]
    orders = np.array([[next(player) for player in players] for _ in range(6)]) - 1
    grids = with_caution(np.full((2, 10, 10), 0.1), orders, THORNS)
    careful, careless = grids[:, 2::3, :3].sum(axis=-1).mean(axis=-1)
    assert careful < 0.02
    assert careless == pytest.approx(0.3, abs=0.02)
