"""The duel has two seats, and changes nothing else."""

from dataclasses import replace

from games.rules.ruleset import Ruleset

DUEL = "duel"


def duel(ruleset: Ruleset) -> Ruleset:
    return replace(ruleset, fewest_seats=2, most_seats=2)
