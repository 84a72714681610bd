from random import Random

import numpy as np
import pytest

from bench.reference_players import habit, saver, shuffler
from bench.review import bot, played
from games.bots.hunting.reply import mean_gain
from games.bots.hunting.stakes import stakes_of
from games.review.figures import Figures, added_up, analyse
from games.review.pictures import percent
from games.review.verdict import headline
from games.rules import USUAL
from tests.game import DOWN, UP, WORKED_ROUND

UP, DOWN = tuple(UP), tuple(DOWN)
WORKED = tuple(map(tuple, WORKED_ROUND.values()))


def test_a_first_round_has_no_read_and_its_chance_is_the_mean_of_its_spread():
    assert added_up(analyse([WORKED], 1, [1])) == Figures(rounds=1, chance=43, read=0, luck=-21)


def test_against_known_hands_a_shuffled_hand_expects_the_mean_of_the_spread():
    odds = stakes_of(USUAL).odds(np.array(WORKED[1:])[:, None] - 1, threats=np.zeros(2))
    assert round(mean_gain(odds), 3) == 33.944


def test_what_an_order_could_expect_owes_nothing_to_its_own_round_or_to_later_ones():
    rounds = played([shuffler, saver, habit, saver], Random(1), rounds=5)
    other = [*rounds[:2], (rounds[2][0], UP, DOWN, UP), (DOWN,) * 4]
    (one,), (two,) = (analyse(each, 0, [3]) for each in (rounds, other))
    assert (one.chance, one.expected) == pytest.approx((two.chance, two.expected))
    assert one.points != two.points


def test_matches_do_not_share_their_sampling_error():
    """The seat's own first order tells nothing of these rivals, so only the dice differ."""
    rivals = [played([saver] * 5, Random(1), rounds=1)[0]] * 2
    rng = Random(2)
    matches = [[(tuple(rng.sample(UP, 10)), *hands) for hands in rivals] for _ in range(4)]
    chances = [analyse(match, 0, [2])[0].chance for match in matches]
    assert max(chances) - min(chances) > 0.1
    assert analyse(matches[0], 0, [2])[0].chance == chances[0]


def test_beating_rivals_who_never_change_is_read_and_not_luck():
    rivals = (UP, tuple(np.roll(UP, 1).tolist()))
    best = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)  # one higher in tricks 2 to 9, which make 44
    figures = added_up(analyse([(best, *rivals)] * 10, 0, range(4, 11)))
    assert figures.points == 7 * 44
    assert abs(figures.luck) <= 7 < 7 * 15 < figures.read


def test_a_reader_among_savers_has_a_read_above_nothing():
    rounds = played([bot("hard", 4), saver, saver, saver], Random(1))
    assert added_up(analyse(rounds, 0, range(1, 11))).read > 0


def test_rounds_that_were_studied_before_the_match_can_be_read_from_the_first_round_on():
    rounds, studied = [(DOWN, UP, DOWN)], [(UP, DOWN)] * 3
    assert added_up(analyse(rounds, 0, [1])).read == 0
    assert added_up(analyse(rounds, 0, [1], studied)).read < -10


@pytest.mark.parametrize(
    ("read", "luck", "habit_cost", "sentence"),
    [
        (38, -3, 0, "You read them well."),
        (38, -17, 0, "You read them well, but were unlucky."),
        (38, 30, 99, "You read them well, and were lucky too."),
        (10, -23, 99, "A habit kept costing you."),
        (10, -70, 60, "Luck was against you."),
        (-20, 25, 0, "You misread them, but luck made up for it."),
        (-30, 20, 0, "You played into their hands."),
        (-20, -40, 0, "Luck was against you."),
        (4, 30, 0, "Luck was on your side."),
        (15, 15, 0, "You did better than shuffled cards."),
        (-15, -15, 0, "You did worse than shuffled cards."),
        (4, -6, 20, "You did about as well as shuffled cards."),
    ],
)
def test_the_first_sentence_names_what_weighed_most(read, luck, habit_cost, sentence):
    assert headline(Figures(10, 120, read, luck), habit_cost=habit_cost) == sentence


def test_a_share_is_never_rounded_up_nor_down_to_nothing():
    assert [percent(orders) for orders in (0, 22_592, 3_628_799)] == ["0", "<1", "99"]
