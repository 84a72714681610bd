"""One trick: who wins it, and what for."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.cards import CARDS
from games.rules.ruleset import USUAL, Ruleset

TRICKS = 10


def trick_winner(cards: Sequence[int], *, lowest: bool = False) -> int | None:
    """The seat that played the highest card nobody else played, or the lowest."""
    unique = [card for card in cards if cards.count(card) == 1]
    return cards.index(min(unique) if lowest else max(unique)) if unique else None


def at_stake(number: int, set_aside: tuple[int, ...], ruleset: Ruleset) -> tuple[int, ...]:
    """The pot's score cards, and the trick's own if it has one."""
    return set_aside + ruleset.score_cards[number - 1 : number]


@dataclass(frozen=True, slots=True)
class Trick:
    """Tricks 1 to 10 have a score card. Showdowns, tricks 11 to 13, have only the pot."""

    number: int
    cards: tuple[int, ...]
    set_aside: tuple[int, ...]  # the score cards in the pot before this trick
    winner: int | None
    ruleset: Ruleset = USUAL

    @property
    def showdown(self) -> int:
        """Which showdown this is, or 0."""
        return max(self.number - TRICKS, 0)

    @property
    def score_cards(self) -> tuple[int, ...]:
        """Everything at stake."""
        return at_stake(self.number, self.set_aside, self.ruleset)

    @property
    def worth(self) -> int:
        return sum(self.score_cards)

    @property
    def goes_to_lowest(self) -> bool:
        return self.ruleset.lowest_takes(self.worth)

    @property
    def cancelled(self) -> tuple[int, ...]:
        """The values played more than once, highest first."""
        repeated = {card for card in self.cards if self.cards.count(card) > 1}
        return tuple(sorted(repeated, reverse=True))

    @property
    def left_aside(self) -> tuple[int, ...]:
        """The score cards in the pot after this trick."""
        return self.score_cards if self.winner is None else ()

    @property
    def offers_a_pot(self) -> bool:
        """Whether it is a gain that the pot has added to. A pot that holds a loss is no prize."""
        return self.worth > 0 and sum(self.set_aside) > 0

    def points_of(self, seat: int) -> int:
        return self.worth if seat == self.winner else 0


def play_trick(
    number: int, cards: tuple[int, ...], set_aside: tuple[int, ...], ruleset: Ruleset = USUAL
) -> Trick:
    """Who takes a trick, and what for. A round and its review both ask here."""
    lowest = ruleset.lowest_takes(sum(at_stake(number, set_aside, ruleset)))
    return Trick(number, cards, set_aside, trick_winner(cards, lowest=lowest), ruleset)


def taking_cards(trick: Trick, seat: int) -> list[int]:
    """The cards with which the seat would have taken the trick, lowest first."""
    rivals = trick.cards[:seat] + trick.cards[seat + 1 :]
    lowest = trick.goes_to_lowest
    return [card for card in CARDS if trick_winner((card, *rivals), lowest=lowest) == 0]
