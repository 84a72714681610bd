"""The most that a player can win in a round whose other cards are known."""

from collections.abc import Callable, Sequence
from functools import cache

from games.rules import CARDS, TRICKS, Order, play, trick_winner

Cards = Sequence[int]  # a seat's ten, and then its pick for each showdown


def best_round(rivals: Sequence[Cards]) -> tuple[int, Order]:
    """The points and an order that wins them. It is exact, with pots and showdowns."""
    winners = [
        {card: trick_winner((card, *theirs)) for card in CARDS}
        for theirs in zip(*rivals, strict=True)
    ]
    wins_showdown = False
    for attempt in reversed(winners[TRICKS:]):
        wins_showdown = 0 in attempt.values() or (wins_showdown and None in attempt.values())

    @cache
    def finish(held: Order, pot: int) -> tuple[int, Order]:
        if not held:
            return pot * wins_showdown, ()
        slot = TRICKS - len(held)
        stake, most, best = pot + slot + 1, -1, held
        for index, card in enumerate(held):
            winner = winners[slot][card]
            points, rest = finish(held[:index] + held[index + 1 :], stake if winner is None else 0)
            points += stake if winner == 0 else 0
            if points > most:
                most, best = points, (card, *rest)
        return most, best

    return finish(CARDS, 0)


def points_of(order: Order, pick: Callable[[], int], rivals: Sequence[Cards]) -> int:
    own = (*order, *(pick() for _attempt in rivals[0][TRICKS:]))
    return play(list(zip(own, *rivals, strict=True))).points[0]
