"""The tricks on the rules page. The rules themselves decide them."""

from collections.abc import Sequence

from games.models import Colour
from games.projections.players import Player
from games.projections.tricks import ShownTrick, last_trick
from games.rules import RoundResult, Trick, trick_winner

EXAMPLES = ((10, 10, 3, 3, 7), (10, 10, 1), (9, 9, 9, 2), (8, 8, 5, 5))
TO_TRY = (9, 6, 4, 2)
HAND = (2, 1, 5, 3, 4, 8, 10, 6, 9, 7)
WORTH = 7


def example(cards: Sequence[int]) -> ShownTrick:
    players = [
        Player(seat_id=0, colour=colour, name=str(label))
        for colour, label in Colour.choices[: len(cards)]
    ]
    trick = Trick(WORTH, tuple(cards), (), trick_winner(cards))
    return last_trick(RoundResult(len(cards), (trick,)), players)
