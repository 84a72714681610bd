"""The house rules that there are. A table may play by any number of them."""

from dataclasses import replace
from functools import cache
from itertools import combinations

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


def every_ruleset() -> list[Ruleset]:
    sizes = range(len(HOUSE_RULES) + 1)
    return [ruleset_of(*names) for size in sizes for names in combinations(HOUSE_RULES, size)]


def switched(ruleset: Ruleset, name: str, *, on: bool) -> Ruleset:
    others = [other for other in ruleset.house_rules if other != name]
    return ruleset_of(*others, name) if on else ruleset_of(*others)


def scoring(*, thorns: bool) -> Ruleset:
    """What the `thorns` argument of a public function stands for."""
    return ruleset_of(THORNS) if thorns else USUAL
