"""The turning point, in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.names import isolated
from games.review.subject import Subject
from games.rules import Trick
from games.rules.tricks import taking_cards
from games.rules.turning_point import turning_point
from games.table.projections.players import Player
from games.table.projections.tricks import fate


@dataclass(frozen=True)
class Played:
    player: Player
    card: int
    classes: str


@dataclass(frozen=True)
class TurningPoint:
    number: int
    trick: Trick
    cards: list[Played]
    sentences: list[str]
    points: list[tuple[Player, int]]  # in that round: the subject's, and the rival's
    weight: str  # what the round did to the match, if it decided it
    replay: str
    try_again: str


def turning_point_of(subject: Subject) -> TurningPoint | None:
    if not subject.rounds:
        return None
    number, trick = turning_point(subject.rounds, subject.seat, subject.rival)
    cards = [
        Played(player, trick.cards[seat], f"{player.colour} {fate(trick, seat)}")
        for seat, player in enumerate(subject.players)
    ]
    sentences = [_what_happened(subject, trick)]
    if trick.winner != subject.seat and (takers := taking_cards(trick, subject.seat)):
        sentences.append(_("The %(card)d would have won it.") % {"card": takers[0]})
    points = subject.rounds[number].points
    return TurningPoint(
        number,
        trick,
        cards,
        sentences,
        [(subject.players[seat], points[seat]) for seat in (subject.seat, subject.rival)],
        _weight(subject, number),
        replay=subject.address("review_trick", number, trick.number),
        try_again=subject.address("review_round", number),
    )


def _what_happened(subject: Subject, trick: Trick) -> str:
    points, card = trick.worth, trick.cards[subject.seat]
    stake = ngettext("%(n)d point", "%(n)d points", points) % {"n": points}
    yours, theirs = {
        "won": (
            _("Your %(card)d took %(stake)s."),
            _("%(name)s took %(stake)s with the %(card)d."),
        ),
        "cancelled": (
            _("Your %(card)d was cancelled, with %(stake)s at stake."),
            _("%(name)s’s %(card)d was cancelled, with %(stake)s at stake."),
        ),
        "beaten": (
            _("Your %(card)d was too low, with %(stake)s at stake."),
            _("%(name)s’s %(card)d was too low, with %(stake)s at stake."),
        ),
    }[fate(trick, subject.seat)]
    facts = {"card": card, "stake": stake, "name": isolated(subject.player.name)}
    return (yours if subject.player.is_you else theirs) % facts


def _weight(subject: Subject, number: int) -> str:
    """Said only if the other rounds alone would have had another winner."""
    if subject.match.was_given_up or any(s.has_left for s in [subject.row, *subject.table.seats]):
        return ""  # then the totals alone do not say who wins
    points = subject.rounds[number].points
    without = {seat: row.total - points[seat] for seat, row in subject.standings.items()}
    lead = without.pop(subject.seat) - max(without.values())
    if subject.standings[subject.seat].rank > 1 and lead > 0:
        return _("Round %(number)d cost the match.") % {"number": number}
    if subject.standings[subject.seat].rank == 1 and lead < 0:
        return _("Round %(number)d made the difference.") % {"number": number}
    return ""
