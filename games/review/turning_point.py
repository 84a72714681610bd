"""The turning point, in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.names import isolated
from games.review.subject import Subject
from games.rules import CARDS, Trick
from games.rules.tricks import taking_cards
from games.rules.turning_point import turning_point
from games.table.projections.players import Player
from games.table.projections.points import in_points
from games.table.projections.tricks import Play, fate, last_trick


@dataclass(frozen=True)
class TurningPoint:
    number: int
    trick: Trick
    cards: list[Play]
    sentences: list[str]
    points: list[tuple[Player, int]]  # in that round: the subject's, and the rival's
    weight: str  # what the round did to the match, if it decided it
    replay: str
    try_again: str


def turning_point_of(subject: Subject) -> TurningPoint | None:
    if not subject.rounds:
        return None
    number, trick = turning_point(subject.rounds, subject.seat, subject.rival)
    shown = last_trick(subject.rounds[number].up_to(trick.number), subject.players)
    sentences = [_what_happened(subject, trick)]
    takers = taking_cards(trick, subject.seat)
    if trick.worth > 0 and trick.winner != subject.seat and takers:
        sentences.append(_("The %(card)d would have won it.") % {"card": takers[0]})
    elif trick.points_of(subject.seat) < 0:
        safe = min(set(CARDS).difference(takers))  # a rival's card, at the worst
        sentences.append(_("The %(card)d would have avoided it.") % {"card": safe})
    points = subject.rounds[number].points
    return TurningPoint(
        number,
        trick,
        shown.plays,
        sentences,
        [(subject.players[seat], points[seat]) for seat in (subject.seat, subject.rival)],
        _weight(subject, number),
        replay=subject.address("review_trick", number, trick.number),
        try_again=subject.address("review_round", number),
    )


def _what_happened(subject: Subject, trick: Trick) -> str:
    stake, card = in_points(trick.worth), trick.cards[subject.seat]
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
    if trick.goes_to_lowest and (sentences := _of_a_loss().get(fate(trick, subject.seat))):
        (yours, theirs), stake = sentences, in_points(-trick.worth)
    facts = {"card": card, "stake": stake, "name": isolated(subject.player.name)}
    return (yours if subject.player.is_you else theirs) % facts


def _of_a_loss() -> dict[str, tuple[str, str]]:
    return {
        "won": (
            _("Your %(card)d cost you %(stake)s."),
            _("%(name)s lost %(stake)s with the %(card)d."),
        ),
        "beaten": (
            _("Your %(card)d was high enough not to lose %(stake)s."),
            _("%(name)s’s %(card)d was high enough not to lose %(stake)s."),
        ),
    }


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
