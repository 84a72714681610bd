"""The review's first page."""

from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from accounts.screen import Screen
from games.models import Match
from games.review import analyses, verdict
from games.review.figures import Figures, RoundFigures, added_up, spread_of
from games.review.pictures import Picture
from games.review.subject import Subject
from games.review.tells import Tells, tells
from games.review.turning_point import TurningPoint, turning_point_of
from games.rules import TRICKS
from games.rules.spread import ORDERS
from games.table.projections.players import Player
from games.table.projections.points import minus, signed

SQUARES = "🟥🟨🟩"  # a shared text has one a round, by the third of all orders that it reached


@dataclass(frozen=True)
class Tile:
    number: int
    address: str
    picture: Picture | None  # none for a round that is left out
    by_stand_in: bool


@dataclass(frozen=True)
class Apart:
    """The points that are not in the figures."""

    showdowns: int  # rounds that ended in one
    showdowns_won: int
    showdown_points: int
    rounds_left_out: int
    points_left_out: int
    total: int


@dataclass(frozen=True)
class Overview(Screen):
    template = "review/overview.html"
    match: Match
    player: Player
    headline: str
    outcome: str
    figures: Figures
    had_nothing_to_read: bool
    apart: Apart
    tiles: list[Tile]
    has_stand_in: bool
    turning_point: TurningPoint | None
    tells: Tells
    others: list[tuple[Player, str]]  # each with the address of their review
    preview: str
    shared: str
    has_revenge: bool

    @classmethod
    def of(cls, subject: Subject, link: str) -> Self:
        """`link` is the subject's public address, as others can open it."""
        rounds, player = analyses.figures_of(subject), subject.player
        figures, tiles = added_up(rounds), _tiles(subject, rounds)
        found = tells(subject)
        is_first = subject.standings[subject.seat].rank == 1
        cost = found.own.cost if found.own and not is_first else 0
        is_opening = list(subject.rounds) == [1] and not subject.studied

        def headline(name: str) -> str:
            if is_opening:
                return verdict.opening_headline(rounds[0], name)
            return verdict.headline(figures, name, habit_cost=cost)

        preview = headline(player.name)
        seats = zip(subject.players, subject.table.seats, strict=True)
        return cls(
            subject.match,
            player,
            headline=headline("") if player.is_you else preview,
            outcome=verdict.outcome(subject),
            figures=figures,
            had_nothing_to_read=is_opening,
            apart=_apart(subject),
            tiles=tiles,
            has_stand_in=any(tile.by_stand_in for tile in tiles),
            turning_point=turning_point_of(subject),
            tells=found,
            others=[(s.player, s.address()) for s in subject.everyone if s is not subject],
            preview=preview,
            shared=_to_share(preview, figures, rounds, link),
            has_revenge=bool(subject.row.colour)
            and any(each.is_you and not row.was_removed for each, row in seats),
        )


def _apart(subject: Subject) -> Apart:
    ends = [r.tricks[-1] for r in subject.rounds.values() if len(r.tricks) > TRICKS]
    total = subject.standings[subject.seat].total
    return Apart(
        showdowns=len(ends),
        showdowns_won=sum(trick.winner == subject.seat for trick in ends),
        showdown_points=sum(trick.points_of(subject.seat) for trick in ends),
        rounds_left_out=len(subject.hands) - len(subject.rounds),
        points_left_out=total - sum(r.points[subject.seat] for r in subject.rounds.values()),
        total=total,
    )


def _tiles(subject: Subject, rounds: list[RoundFigures]) -> list[Tile]:
    points = {each.number: each.points for each in rounds}
    ruleset = subject.match.ruleset
    return [
        Tile(
            number,
            subject.address("review_round", number),
            Picture(spread_of(hands, subject.seat, ruleset), points[number])
            if number in points
            else None,
            subject.stood_in(number),
        )
        for number, hands in enumerate(subject.hands, start=1)
    ]


def _to_share(headline: str, figures: Figures, rounds: list[RoundFigures], link: str) -> str:
    """It names no card and no rival, so that it cannot spoil a daily table."""
    facts = {
        "chance": minus(figures.chance),
        "read": signed(figures.read),
        "luck": signed(figures.luck),
        "points": minus(figures.points),
    }
    lines = [
        _("YooLoo review: %(headline)s") % {"headline": headline},
        _("Chance %(chance)s, read %(read)s, luck %(luck)s. Points: %(points)s") % facts,
        "".join(SQUARES[len(SQUARES) * each.beaten // ORDERS] for each in rounds),
        link,
    ]
    return "\n".join(filter(None, lines))
