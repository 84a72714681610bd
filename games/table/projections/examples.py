"""The tricks on the rules page. The rules themselves decide them."""

from collections.abc import Sequence

from accounts.faces import Face
from games.models import Colour
from games.rules import RoundResult, Trick, trick_winner
from games.table.projections.players import Player
from games.table.projections.tricks import ShownTrick, last_trick

EXAMPLES = {3: (10, 10, 3, 3, 7), 8: (10, 10, 1), 5: (9, 9, 9, 2), 6: (8, 8, 5, 5)}  # by trick
TO_TRY = (9, 6, 4, 2)
HAND = (2, 1, 5, 3, 4, 8, 10, 6, 9, 7)
WORTH = 7


def example(cards: Sequence[int], number: int = WORTH) -> ShownTrick:
    players = [
        Player(0, colour.value, str(face.label), face.value)
        for colour, face, _card in zip(Colour, Face, cards, strict=False)
    ]
    trick = Trick(number, tuple(cards), (), trick_winner(cards))
    return last_trick(RoundResult(len(cards), (trick,)), players)
