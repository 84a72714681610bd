"""Every order that one seat could have played in a round, with everyone else playing as they did.

Showdowns are left aside. Nothing here tries 3,628,800 orders one by one: what is still to be won
depends only on the cards in hand and on the pot, so orders that agree in those are taken together.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from math import factorial
from numbers import Integral

from games.rules.cards import CARDS, Order, as_order
from games.rules.house_rules import scoring
from games.rules.ruleset import USUAL, Ruleset
from games.rules.tricks import TRICKS, play_trick

ORDERS = factorial(TRICKS)

Pot = tuple[int, ...]
Choice = tuple[int, int, Pot]  # a card, the points that it takes, and the pot that it leaves

# A whole spread is one long number, with a digit of this many bits for each total. So adding two
# spreads is one addition, and taking points is one shift.
DIGIT = ORDERS.bit_length()


def points_spread(
    orders: Iterable[Sequence[int]], seat: int, thorns: bool = False
) -> dict[int, int]:
    """For each number of points, how many of the seat's possible orders take them.

    Raises ValueError for a hand that is none, or a seat that is not there.
    """
    return spread_under(scoring(thorns=thorns), orders, seat)


def spread_under(ruleset: Ruleset, orders: Iterable[Sequence[int]], seat: int) -> dict[int, int]:
    """`points_spread` for any way of playing."""
    choices = _choices(_hands(orders, seat), seat, ruleset)
    least = sum(card for card in ruleset.score_cards if card < 0)  # the first digit's total
    # By the pot, and then by the cards played so far, one bit a card.
    spreads: Mapping[Pot, Mapping[int, int]] = {(): {0: 1 << DIGIT * -least}}
    for number in range(1, TRICKS + 1):
        after: dict[Pot, dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for pot, by_played in spreads.items():
            for card, points, left in choices(number, pot):
                bit, shift, sums = 1 << card, DIGIT * points, after[left]
                for played, spread in by_played.items():
                    if not played & bit:
                        sums[played | bit] += spread << shift if shift >= 0 else spread >> -shift
        spreads = after
    whole = sum(spread for by_played in spreads.values() for spread in by_played.values())
    digits = range(whole.bit_length() // DIGIT + 1)
    return {least + n: count for n in digits if (count := (whole >> DIGIT * n) % (1 << DIGIT))}


def orders_beaten(spread: Mapping[int, int], points: int) -> int:
    """How many orders take fewer points than these."""
    return sum(count for taken, count in spread.items() if taken < points)


def best_order(orders: Iterable[Sequence[int]], seat: int, ruleset: Ruleset = USUAL) -> Order:
    """An order that takes the most. Of several, one that leaves most of the seat's cards alone."""
    hands = _hands(orders, seat)
    choices = _choices(hands, seat, ruleset)

    @cache
    def finish(played: int, pot: Pot) -> tuple[int, int, Order]:
        """The points still to be taken, the cards that stay in their slots, and the order."""
        slot = played.bit_count()
        if slot == TRICKS:
            return 0, 0, ()
        finishes = []
        for card, points, left in choices(slot + 1, pot):
            if not played & 1 << card:
                later, kept, rest = finish(played | 1 << card, left)
                finishes.append((points + later, kept + (card == hands[seat][slot]), (card, *rest)))
        return max(finishes)

    return finish(0, ())[-1]


def _hands(orders: Iterable[Sequence[int]], seat: int) -> list[Order]:
    hands = [as_order(order) for order in orders]
    if isinstance(seat, bool) or not isinstance(seat, int | Integral) or not 0 <= seat < len(hands):
        raise ValueError(f"There is no seat {seat!r} among {len(hands)} hands, counted from 0.")
    return hands


def _choices(
    hands: Sequence[Order], seat: int, ruleset: Ruleset
) -> Callable[[int, Pot], list[Choice]]:
    """What each of the seat's cards would do in a trick, given its number and the pot."""
    rivals = [hand for other, hand in enumerate(hands) if other != seat]

    @cache
    def choices(number: int, pot: Pot) -> list[Choice]:
        theirs = [hand[number - 1] for hand in rivals]
        tricks = (play_trick(number, (card, *theirs), pot, ruleset) for card in CARDS)
        return [(trick.cards[0], trick.points_of(0), trick.left_aside) for trick in tricks]

    return choices
