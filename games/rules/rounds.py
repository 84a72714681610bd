"""One round: ten tricks, and the showdowns that may follow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from games.rules.cards import as_card, as_order
from games.rules.house_rules import scoring
from games.rules.ruleset import USUAL, Ruleset
from games.rules.tricks import TRICKS, Trick, play_trick

MAX_SHOWDOWNS = 3
MOST_TRICKS = TRICKS + MAX_SHOWDOWNS


@dataclass(frozen=True)
class RoundResult:
    """A round as far as it has been played."""

    seats: int
    tricks: tuple[Trick, ...]
    ruleset: Ruleset = USUAL

    @property
    def winners(self) -> tuple[int | None, ...]:
        """For each of the ten tricks, the winning seat's index, or None."""
        return tuple(trick.winner for trick in self.tricks[:TRICKS])

    @cached_property
    def points(self) -> tuple[int, ...]:
        """One total a seat."""
        points = [0] * self.seats
        for trick in self.tricks:
            if trick.winner is not None:
                points[trick.winner] += trick.worth
        return tuple(points)

    @property
    def pot(self) -> int:
        """The points that nobody has won."""
        return sum(self.tricks[-1].left_aside) if self.tricks else 0

    @property
    def needs_showdown(self) -> bool:
        return self.pot > 0 and TRICKS <= len(self.tricks) < MOST_TRICKS

    @property
    def is_over(self) -> bool:
        return len(self.tricks) >= TRICKS and not self.needs_showdown

    def up_to(self, trick: int) -> "RoundResult":
        """The round as someone knows it who has turned over this many tricks."""
        return RoundResult(self.seats, self.tricks[:trick], self.ruleset)


def play(tricks: Sequence[tuple[int, ...]], ruleset: Ruleset = USUAL) -> RoundResult:
    """Play the cards of each trick in turn, up to the end of the round. It checks no card."""
    played: list[Trick] = []
    set_aside: tuple[int, ...] = ()
    for number, cards in enumerate(tricks[:MOST_TRICKS], start=1):
        if number > TRICKS and not set_aside:
            break
        played.append(play_trick(number, cards, set_aside, ruleset))
        set_aside = played[-1].left_aside
    return RoundResult(len(tricks[0]), tuple(played), ruleset)


def score_round(
    orders: Iterable[Sequence[int]], showdowns: Iterable[Sequence[int]] = (), thorns: bool = False
) -> RoundResult:
    """Play a round from one order a seat, and one pick a seat for each showdown.

    Two orders are a duel. Raises ValueError for anything that could not have happened at a table.
    """
    hands = [as_order(order) for order in orders]
    if not hands:
        raise ValueError("A round needs at least one hand.")
    tricks, ruleset = list(zip(*hands, strict=True)), scoring(thorns=thorns)
    for attempt, picks in enumerate(showdowns, start=1):
        if not play(tricks, ruleset).needs_showdown:
            raise ValueError(f"The round was over before showdown {attempt}.")
        if len(picks) != len(hands):
            raise ValueError(f"Showdown {attempt} needs {len(hands)} picks, not {len(picks)}.")
        tricks.append(tuple(as_card(pick) for pick in picks))
    return play(tricks, ruleset)
