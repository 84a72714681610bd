"""A trick as it lies on the table, with the sentence that explains it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules import MAX_SHOWDOWNS, TRICKS, RoundResult, Trick
from games.table.projections.players import Player

# Where the seats lie around the felt, clockwise from the viewer's left. The viewer's is the last.
SPOTS = {
    1: ("bottom",),  # while a challenge waits for more players
    2: ("top", "bottom"),
    3: ("upper left", "upper right", "bottom"),
    4: ("left", "top", "right", "bottom"),
    5: ("lower left", "upper left", "upper right", "lower right", "bottom"),
    6: ("lower left", "upper left", "top", "upper right", "lower right", "bottom"),
}
BIG_POT = 15  # points
LOW_CARD = 3


@dataclass(frozen=True)
class Play:
    player: Player
    card: int | None  # none before the first trick
    fate: str  # "won", "cancelled" or "beaten"
    points: int  # in this round so far
    takes: tuple[int, ...] = ()  # the score cards that this trick brings them

    @property
    def gain(self) -> int:
        return sum(self.takes)

    @property
    def classes(self) -> str:
        return f"{self.player.colour} {self.fate}{' stung' * (self.gain < 0)}"


@dataclass(frozen=True)
class ShownTrick:
    trick: Trick | None
    plays: list[Play]
    winner: Player | None
    why: str
    score_cards: tuple[int, ...]  # the round's ten
    takes_the_lead: bool = False  # from someone else, in the match
    is_face_down: bool = False  # the cards for the showdown after this trick

    @property
    def number(self) -> int:
        return self.trick.number if self.trick else 0

    @property
    def title(self) -> str:
        if showdown := self.showdown + self.is_face_down:
            return _("Showdown %(number)s") % {"number": showdown}
        return (
            _("Trick %(number)s of 10") % {"number": self.number} if self.trick else _("The tricks")
        )

    @property
    def around(self) -> list[tuple[str, Play]]:
        """Each play with its spot on the felt. For a watcher, the first seat is at the bottom."""
        own = next((seat for seat, play in enumerate(self.plays) if play.player.is_you), 0)
        clockwise = self.plays[own + 1 :] + self.plays[: own + 1]
        return list(zip(SPOTS[len(clockwise)], clockwise, strict=True))

    @property
    def stack(self) -> tuple[int, ...]:
        """The score cards that are still to be played for. The next is the last, on top."""
        return self.score_cards[self.number :][::-1]

    @property
    def pot(self) -> tuple[int, ...]:
        """The score cards that lie beside the stack after this trick."""
        return self.trick.left_aside if self.trick else ()

    @property
    def pot_points(self) -> int:
        return sum(self.pot)

    @property
    def loss(self) -> int:
        """What this trick costs whoever takes it, if it is worth less than nothing."""
        return max(-self.trick.worth, 0) if self.trick else 0

    @property
    def moment(self) -> str:
        """A short cheer for what a table would shout about. Empty for other tricks."""
        trick = self.trick
        if trick is None or self.is_face_down:
            return ""
        if trick.winner is None:
            if trick.number == TRICKS:
                return _("Showdown!")
            grows = trick.set_aside and trick.worth > max(sum(trick.set_aside), 0)
            return _("The pot grows!") if grows else ""
        if trick.worth <= 0:
            return ""
        if self.takes_the_lead:
            return _("New leader!")
        if trick.set_aside and trick.worth >= BIG_POT:
            return _("Big pot!")
        return _("Low card wins!") if trick.cards[trick.winner] <= LOW_CARD else ""

    @property
    def showdown(self) -> int:
        return self.trick.showdown if self.trick else 0

    @property
    def hint(self) -> str:
        """The rule that this trick can teach a newcomer, if any."""
        if not (self.trick and self.trick.cancelled and self.number <= TRICKS):
            return ""
        if self.trick.goes_to_lowest:
            return ""
        return "cancelling" if self.winner else "pot" if self.number < TRICKS else ""

    @property
    def cards_left(self) -> str:
        left = max(TRICKS - self.number, 1)
        return ngettext("%(n)s card left", "%(n)s cards left", left) % {"n": left}

    @property
    def next_number(self) -> int:
        return self.number + 1


def last_trick(
    result: RoundResult, players: Sequence[Player], earlier: Sequence[int] = ()
) -> ShownTrick:
    """`earlier` has each seat's total before this round, if a change of lead is to be marked."""
    if not result.tricks:
        backs = [Play(player, None, "", 0) for player in players]
        return ShownTrick(None, backs, None, "", result.ruleset.score_cards)
    trick = result.tricks[-1]
    plays = [
        Play(player, trick.cards[seat], fate(trick, seat), points, _takes(trick, seat))
        for seat, (player, points) in enumerate(zip(players, result.points, strict=True))
    ]
    winner = None if trick.winner is None else players[trick.winner]
    return ShownTrick(
        trick,
        plays,
        winner,
        explain(trick),
        result.ruleset.score_cards,
        _takes_the_lead(result, earlier),
    )


def face_down(shown: ShownTrick) -> ShownTrick:
    """The felt after that trick, once everyone has laid a card for the showdown."""
    plays = [replace(play, card=None, fate="", takes=()) for play in shown.plays]
    return replace(shown, plays=plays, is_face_down=True)


def _takes_the_lead(result: RoundResult, earlier: Sequence[int]) -> bool:
    """Not in the first round, where nearly every trick does."""
    trick = result.tricks[-1]
    if trick.winner is None or not any(earlier):
        return False
    others = [before + points for before, points in zip(earlier, result.points, strict=True)]
    own = others.pop(trick.winner)
    return own > max(others) >= own - trick.worth


def _takes(trick: Trick, seat: int) -> tuple[int, ...]:
    return trick.score_cards if seat == trick.winner else ()


def fate(trick: Trick, seat: int) -> str:
    if seat == trick.winner:
        return "won"
    return "cancelled" if trick.cards.count(trick.cards[seat]) > 1 else "beaten"


def explain(trick: Trick) -> str:
    if trick.winner is not None and not trick.cancelled:
        card = {"card": trick.cards[trick.winner]}
        if trick.goes_to_lowest:
            return _("A loss goes to the lowest card: the %(card)d.") % card
        if _is_made_up_for(trick):
            return (
                _("The pot makes up for the thorn, so the highest card takes it: the %(card)d.")
                % card
            )
        return _("The %(card)d is the highest card.") % card
    return f"{_cancelling(trick.cancelled)}; {_consequence(trick)}."


def _is_made_up_for(trick: Trick) -> bool:
    """Whether its own score card is a loss, and what is at stake is none."""
    return not trick.showdown and trick.score_cards[-1] < 0 <= trick.worth


def _cancelling(values: Sequence[int]) -> str:
    # Six seats make three pairs at most.
    sentences = (
        _("The %(a)ds cancel"),
        _("The %(a)ds and the %(b)ds cancel"),
        _("The %(a)ds, the %(b)ds and the %(c)ds cancel"),
    )
    return sentences[len(values) - 1] % dict(zip("abc", values, strict=False))


def _consequence(trick: Trick) -> str:
    if trick.winner is not None:
        card = {"card": trick.cards[trick.winner]}
        if trick.goes_to_lowest:
            return _("a loss goes to the lowest card left: the %(card)d") % card
        if len(set(trick.cards)) == len(trick.cancelled) + 1:
            return _("the %(card)d is the only card left") % card
        if _is_made_up_for(trick):
            return _("the pot makes up for the thorn, and the %(card)d is the highest left") % card
        return _("the %(card)d is the highest left") % card
    if trick.number < TRICKS:
        return _("the score card goes into the pot")
    if trick.number == TRICKS:
        return _("a showdown decides who gets the %(points)d points") % {"points": trick.worth}
    if trick.number < TRICKS + MAX_SHOWDOWNS:
        return _("the showdown is played again")
    return _("the pot of %(points)d is lost") % {"points": trick.worth}
