"""Thorns: score cards 3, 6 and 9 cost their points, and the lowest card must take a loss."""

from dataclasses import replace

from games.rules.ruleset import Ruleset

THORNS = "thorns"


def thorns(ruleset: Ruleset) -> Ruleset:
    score_cards = tuple(-card if card in (3, 6, 9) else card for card in ruleset.score_cards)
    return replace(ruleset, score_cards=score_cards, lowest_takes=_is_a_loss)


def _is_a_loss(at_stake: int) -> bool:
    return at_stake < 0
