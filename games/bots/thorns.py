"""Where the thorns lie, and the little that every bot knows about them."""

from collections.abc import Sequence

from games.rules import Order, Ruleset

# A card up to this one would most likely have to take any thorn.
LOW_CARD = 3


def thorn_slots(ruleset: Ruleset) -> tuple[int, ...]:
    """The slots, counted from 0, whose score card alone goes to the lowest card."""
    cards = enumerate(ruleset.score_cards)
    return tuple(slot for slot, worth in cards if ruleset.lowest_takes(worth))


def off_the_thorns(order: Sequence[int], ruleset: Ruleset, caution: float = 0) -> Order:
    """The order, with each low card on a thorn traded for the lowest one that is not low.

    What counts as low rises by `caution` for each point that the thorn costs.
    """
    cards, thorns = list(order), thorn_slots(ruleset)
    for thorn in reversed(thorns):
        low = LOW_CARD - caution * ruleset.score_cards[thorn]
        if cards[thorn] <= low:
            spare = (card for slot, card in enumerate(cards) if slot not in thorns)
            slot = cards.index(min(card for card in spare if card > low))
            cards[thorn], cards[slot] = cards[slot], cards[thorn]
    return tuple(cards)
