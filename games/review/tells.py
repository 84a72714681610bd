"""Each player's tell in plain words, with what it cost them or how to use it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.review.subject import Subject
from games.rules import CARDS, TRICKS
from games.rules.tells import FEWEST_ROUNDS, Pattern, Tell, tell_of
from games.rules.tricks import taking_cards
from games.table.projections.players import Player
from games.table.projections.points import in_points


@dataclass(frozen=True)
class ShownTell:
    player: Player
    pattern: str
    lesson: str
    cost: int = 0  # the points at stake, if most of the cards that kept to it were cancelled


@dataclass(frozen=True)
class Tells:
    own: ShownTell | None
    has_enough_rounds: bool  # for a tell of the subject's own
    rivals: list[ShownTell]
    unreadable: list[Player]  # rivals who played enough rounds, and showed none


def tells(subject: Subject) -> Tells:
    own, rivals, unreadable = None, [], []
    for each in subject.everyone:
        earlier = subject.view.earlier_orders(each.player)
        orders = [*earlier, *(subject.hands[number - 1][each.seat] for number in each.rounds)]
        tell = tell_of(orders)
        if each is subject:
            own = _with_its_cost(tell, subject) if tell else None
        elif tell:
            rivals.append(ShownTell(each.player, _pattern(tell), _use(tell, each, subject.seat)))
        elif len(orders) >= FEWEST_ROUNDS:
            unreadable.append(each.player)
    return Tells(own, len(subject.rounds) >= FEWEST_ROUNDS, rivals, unreadable)


def _pattern(tell: Tell) -> str:
    sentences = {
        Pattern.SAME: _("%(percent)d%% of the cards stayed where they were the round before."),
        Pattern.BACKWARDS: _("%(percent)d%% of the cards lay as in the round before, backwards."),
        Pattern.LATER: _("%(percent)d%% of the cards moved one slot later each round."),
        Pattern.EARLIER: _("%(percent)d%% of the cards moved one slot earlier each round."),
        Pattern.CLIMBING: _("%(percent)d%% of the slots went one card higher each round."),
        Pattern.ALTERNATING: _("%(percent)d%% of the cards lay as they did two rounds before."),
        Pattern.FIXED: _("The %(high)d went to trick %(slot)d in %(n)d rounds of %(of)d."),
        Pattern.LOW: _("Trick %(slot)d got the %(high)d or lower in %(n)d rounds of %(of)d."),
        Pattern.HIGH: _("Trick %(slot)d got the %(low)d or higher in %(n)d rounds of %(of)d."),
        Pattern.RISING: _("%(percent)d%% of the cards from 6 up went to the last five tricks."),
        Pattern.FALLING: _("%(percent)d%% of the cards from 6 up went to the first five tricks."),
    }
    if tell.slot == TRICKS:
        sentences[Pattern.FIXED] = _("The %(high)d was kept for last in %(n)d rounds of %(of)d.")
    return sentences[tell.pattern] % {
        "percent": 100 * len(tell.places) // tell.out_of,
        "n": len(tell.places),
        "of": tell.out_of,
        "slot": tell.slot,
        "low": min(tell.cards, default=0),
        "high": max(tell.cards, default=0),
    }


def _with_its_cost(tell: Tell, subject: Subject) -> ShownTell:
    """What became of the cards that kept to the pattern."""
    results = list(subject.rounds.values())
    # A daily rival's tell also counts rounds from before the match, which have no result.
    before = len(subject.view.earlier_orders(subject.player))
    tricks = [(i, results[i - before].tricks[slot]) for i, slot in tell.places if i >= before]
    cancelled = [(i, trick) for i, trick in tricks if trick.cards[subject.seat] in trick.cancelled]
    # A score card that waits in the pot is at stake again and again, but can be lost only once.
    lost = {(i, score_card) for i, trick in cancelled for score_card in trick.score_cards}
    points = sum(score_card for _i, score_card in lost)
    if cancelled:
        lesson = ngettext(
            "%(n)d of those cards was cancelled, with %(stake)s at stake.",
            "%(n)d of those cards were cancelled, with %(stake)s at stake.",
            len(cancelled),
        ) % {"n": len(cancelled), "stake": in_points(points)}
    else:
        lesson = _("None of those cards was cancelled, but a rival who notices can plan for them.")
    is_costly = 2 * len(cancelled) > len(tricks)
    return ShownTell(subject.player, _pattern(tell), lesson, max(points, 0) * is_costly)


def _use(tell: Tell, rival: Subject, seat: int) -> str:
    """How the player in `seat` can answer it."""
    if tell.pattern is Pattern.RISING:
        return _("So a middle card is often enough early on, and high cards clash at the end.")
    if tell.pattern is Pattern.FALLING:
        return _("So keep your high cards for the late tricks, which are worth more.")
    if not tell.slot:
        return _("So you can work out the next order, and go one higher where it matters.")
    if rival.match.ruleset.score_cards[tell.slot - 1] < 0:
        return _("That trick is a thorn, so stay above their card, or cancel it.")
    # The other rivals play in that trick too, so a card is named only if it would have worked.
    takers = [taking_cards(result.tricks[tell.slot - 1], seat) for result in rival.rounds.values()]
    wins = {card: sum(card in cards for cards in takers) for card in CARDS}
    card = max(wins, key=wins.__getitem__)
    if 2 * wins[card] > len(takers):
        sentence = _("The %(card)d would have taken that trick in %(n)d rounds of %(of)d.")
        return sentence % {"card": card, "n": wins[card], "of": len(takers)}
    if tell.cards[-1] < CARDS[-1]:
        return _("Any card above the %(card)d beats that.") % {"card": tell.cards[-1]}
    if tell.pattern is Pattern.FIXED:
        return _("Another 10 cancels it. Or give that trick up, and spend a low card there.")
    return _("That is hard to beat, so spend a low card there.")
