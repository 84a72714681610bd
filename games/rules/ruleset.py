"""How a match is played, as one value. Other code asks it, and not which house rule is on."""

from collections.abc import Callable
from dataclasses import dataclass


def _never(_at_stake: int) -> bool:
    return False


@dataclass(frozen=True)
class Ruleset:
    """The defaults are the usual game. A house rule replaces some of them."""

    house_rules: tuple[str, ...] = ()
    fewest_seats: int = 3
    most_seats: int = 6
    score_cards: tuple[int, ...] = tuple(range(1, 11))  # what each trick is worth
    lowest_takes: Callable[[int], bool] = _never  # a trick with so many points at stake

    @property
    def name(self) -> str:
        """As it is stored. Empty for the usual game."""
        return " ".join(self.house_rules)

    @property
    def is_rated(self) -> bool:
        return not self.house_rules

    def scores_like(self, other: "Ruleset") -> bool:
        """Whether an order means the same in both, so that habits carry over."""
        return (self.score_cards, self.lowest_takes) == (other.score_cards, other.lowest_takes)


USUAL = Ruleset()
