"""Where the thorns lie, and the little that every bot knows about them."""

from collections.abc import Sequence

from games.rules import CARDS, Order, Ruleset

# Each of these would most likely have to take a thorn.
LOW_CARDS = (1, 2, 3)


def thorn_slots(ruleset: Ruleset) -> tuple[int, ...]:
    """The slots, counted from 0, whose score card alone goes to the lowest card."""
    cards = enumerate(ruleset.score_cards)
    return tuple(slot for slot, worth in cards if ruleset.lowest_takes(worth))


def off_the_thorns(order: Sequence[int], ruleset: Ruleset) -> Order:
    """The order, with each low card on a thorn traded for the lowest one that is not low."""
    cards, thorns = list(order), thorn_slots(ruleset)
    spare = (order.index(card) for card in CARDS if card not in LOW_CARDS)
    safe = (slot for slot in spare if slot not in thorns)
    for thorn in thorns:
        if cards[thorn] in LOW_CARDS:
            slot = next(safe)
            cards[thorn], cards[slot] = cards[slot], cards[thorn]
    return tuple(cards)
