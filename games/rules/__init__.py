"""The rules of YooLoo as pure functions: no Django, no clock, no I/O."""

from games.rules.cards import CARDS, Order, as_card, as_order
from games.rules.house_rules import ruleset_of
from games.rules.rounds import MAX_SHOWDOWNS, MOST_TRICKS, RoundResult, play, score_round
from games.rules.ruleset import USUAL, Ruleset
from games.rules.spread import points_spread
from games.rules.standings import ranks, totals
from games.rules.tricks import TRICKS, Trick, trick_winner

# Stored with each match, so that a later rule never rescores an earlier match.
VERSION = 1
PLAY_BY_VERSION = {1: play}

__all__ = [
    "CARDS",
    "MAX_SHOWDOWNS",
    "MOST_TRICKS",
    "PLAY_BY_VERSION",
    "TRICKS",
    "USUAL",
    "VERSION",
    "Order",
    "RoundResult",
    "Ruleset",
    "Trick",
    "as_card",
    "as_order",
    "play",
    "points_spread",
    "ranks",
    "ruleset_of",
    "score_round",
    "totals",
    "trick_winner",
]
