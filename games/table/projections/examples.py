"""The tricks on the rules page. The rules themselves decide them."""

from collections.abc import Sequence

from accounts.faces import Face
from games.models import Colour
from games.rules import USUAL, RoundResult, Ruleset, ruleset_of
from games.rules.thorns import THORNS
from games.rules.tricks import play_trick
from games.table.projections.players import Player
from games.table.projections.tricks import ShownTrick, last_trick

EXAMPLES = {3: (10, 10, 3, 3, 7), 8: (10, 10, 1), 5: (9, 9, 9, 2), 6: (8, 8, 5, 5)}  # by trick
TO_TRY = (9, 6, 4, 2)
HAND = (2, 1, 5, 3, 4, 8, 10, 6, 9, 7)
WORTH = 7
THORNY = ruleset_of(THORNS)
THORNY_EXAMPLES = {6: (2, 7, 9), 9: (1, 1, 8, 10)}
THORNY_HAND = tuple(zip(THORNY.score_cards, (1, 2, 5, 3, 4, 7, 6, 9, 8, 10), strict=True))


def with_thorns() -> list[ShownTrick]:
    return [example(cards, number, THORNY) for number, cards in THORNY_EXAMPLES.items()]


def example(cards: Sequence[int], number: int = WORTH, ruleset: Ruleset = USUAL) -> ShownTrick:
    players = [
        Player(0, colour.value, str(face.label), face.value)
        for colour, face, _card in zip(Colour, Face, cards, strict=False)
    ]
    trick = play_trick(number, tuple(cards), (), ruleset)
    return last_trick(RoundResult(len(cards), (trick,), ruleset), players)
