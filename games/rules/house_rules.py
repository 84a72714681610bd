"""The house rules that there are. A table may play by any number of them."""

from dataclasses import replace
from functools import cache

from games.rules.duel import DUEL, duel
from games.rules.ruleset import USUAL, Ruleset
from games.rules.thorns import THORNS, thorns

# Matches store these names, so none may be changed or removed.
HOUSE_RULES = {DUEL: duel, THORNS: thorns}


@cache
def ruleset_of(*names: str) -> Ruleset:
    """The usual game, changed by these house rules. Their order makes no difference."""
    if unknown := set(names).difference(HOUSE_RULES):
        raise ValueError(f"{min(unknown)!r} is no house rule.")
    ruleset = replace(USUAL, house_rules=tuple(name for name in HOUSE_RULES if name in names))
    for name in ruleset.house_rules:
        ruleset = HOUSE_RULES[name](ruleset)
    return ruleset


def scoring(*, thorns: bool) -> Ruleset:
    """What the `thorns` argument of a public function stands for."""
    return ruleset_of(THORNS) if thorns else USUAL
