"""What a finished match does to ratings. Pure arithmetic, on openskill's scale."""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float
    sigma: float


def after_match(skills: Sequence[Skill], ranks: Sequence[int], weight: float = 1) -> list[Skill]:
    """Everyone's new skill, `weight` of the way. A lower rank is better, and equal ranks are a tie.

    openskill divides a tied player's gain by the size of the tie, which lets third place gain more
    than a shared first. So it never sees a tie: we take the mean over every way to break them.
    """
    model = PlackettLuce()
    teams = [[model.rating(*skill)] for skill in skills]
    outcomes = [model.rate(teams, ranks=places) for places in _without_ties(ranks)]
    return [
        Skill(
            old.mu + weight * fmean(new.mu - old.mu for (new,) in player),
            old.sigma + weight * fmean(new.sigma - old.sigma for (new,) in player),
        )
        for old, *player in zip(skills, *outcomes, strict=True)
    ]


def _without_ties(ranks: Sequence[int]) -> Iterator[list[float]]:
    """Each player's place, once for every order in which the tied could have finished."""
    players = range(len(ranks))
    ties = [[player for player in players if ranks[player] == rank] for rank in sorted(set(ranks))]
    for orders in product(*map(permutations, ties)):
        finish = list(chain(*orders))
        yield [finish.index(player) + 1 for player in players]
