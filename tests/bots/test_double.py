"""A double learns a person's habits from their orders alone."""

from collections import Counter
from random import Random

import pytest

from games.bots import imitate
from games.rules import CARDS

ODD = (4, 9, 1, 7, 10, 2, 6, 3, 8, 5)


def shuffled(rng):
    return tuple(rng.sample(CARDS, 10))


def match_of(next_hand):
    hands = []
    for _ in range(10):
        hands.append(next_hand(hands))
    return hands


def double_of(habit, matches=4):
    rng = Random(1)
    past = [match_of(lambda hands: habit(hands, rng)) for _ in range(matches)]
    return past, match_of(lambda hands: imitate(past, hands, rng))


@pytest.mark.parametrize("matches", [2, 4])
@pytest.mark.parametrize(
    "change",
    [
        lambda hand: hand,
        lambda hand: hand[::-1],
        lambda hand: hand[3:] + hand[:3],
        lambda hand: tuple(card % 10 + 1 for card in hand),
    ],
)
def test_a_double_changes_its_hand_from_round_to_round_as_the_person_does(change, matches):
    _, own = double_of(lambda hands, rng: change(hands[-1]) if hands else shuffled(rng), matches)
    assert own[1:] == [change(hand) for hand in own[:-1]]


def test_a_double_opens_as_the_person_always_does():
    _, own = double_of(lambda hands, rng: shuffled(rng) if hands else ODD)
    assert own[0] == ODD
    assert ODD not in own[1:]


def test_a_double_keeps_favourite_slots_and_is_no_replay():
    past, own = double_of(lambda hands, rng: (*rng.sample(CARDS[:8], 8), 10, 9))
    assert {hand[8:] for hand in own} == {(10, 9)}
    assert not set(own) & {hand for match in past for hand in match}


def test_the_double_of_a_shuffler_has_no_habit():
    _, own = double_of(lambda hands, rng: shuffled(rng))
    assert max(Counter(at for hand in own for at in enumerate(hand)).values()) <= 5


@pytest.mark.parametrize("past", [[], [[]], [[ODD]], [[ODD]] * 12, [[ODD, CARDS], [CARDS] * 5]])
@pytest.mark.parametrize("played", [0, 1, 4, 12])
def test_any_past_gives_ten_cards(past, played):
    assert sorted(imitate(past, [list(ODD)] * played, Random(1))) == list(CARDS)


def test_an_order_that_is_not_the_ten_cards_is_refused():
    with pytest.raises(ValueError, match="10 cards"):
        imitate([[ODD[1:]]], [], Random(1))
