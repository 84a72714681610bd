"""How a series stands, and where it goes on."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet

from games.models import Match, Seat, State
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player

SCORED = 100  # the most matches that a score covers, so that a long series slows no page


@dataclass(frozen=True)
class Score:
    """Those with the most wins, and those with the next most."""

    leaders: list[Player]
    wins: int
    chasers: list[Player]
    against: int
    own: int | None  # the viewer's wins, if they are in neither group


class Wins:
    """Who won the matches that led up to these, of the results that a viewer may see."""

    def __init__(self, visible: QuerySet[Seat], matches: Collection[Match]) -> None:
        numbers: dict[int, list[int]] = {}
        for match in matches:
            if match.series_id:
                numbers.setdefault(match.series_id, []).append(match.series_number)
        stretches = [
            Q(match__series=series, match__series_number__range=(min(of) - SCORED, max(of)))
            for series, of in numbers.items()
        ]
        self._rows: list[tuple[int, int, int | None, str]] = []
        if stretches:
            winners = visible.filter(counted_rank=1).filter(reduce(or_, stretches))
            self._rows += winners.values_list(
                "match__series", "match__series_number", "user", "colour"
            )

    def score(self, match: Match, players: Sequence[Player]) -> Score | None:
        """The series' score among these players, or None before a win. Bots count by colour."""
        wins = Counter(
            user or colour
            for series, number, user, colour in self._rows
            if series == match.series_id and 0 <= match.series_number - number < SCORED
        )
        if not wins or len(players) < 2:
            return None
        tally = {player: wins[player.user_id or player.colour] for player in players}
        most, next_most, *_fewer = [*sorted(set(tally.values()), reverse=True), 0]
        if not most:
            return None
        you_first = sorted(players, key=lambda player: not player.is_you)
        leaders = [player for player in you_first if tally[player] == most]
        chasers = [player for player in you_first if tally[player] == next_most]
        own = [tally[player] for player in players if player.is_you and tally[player] < next_most]
        if len(leaders) > 1:  # then the chasers go unnamed
            own = [tally[player] for player in players if player.is_you and tally[player] < most]
        return Score(leaders, most, chasers, next_most, own[0] if own else None)


@dataclass(frozen=True)
class Chain:
    score: Score | None
    before: Match | None
    after: Match | None


def score(view: PlayerView) -> Score | None:
    if not view.match.series_id:
        return None
    visible = Seat.objects.results_for(view.seat.user if view.seat else None)
    return Wins(visible, [view.match]).score(view.match, view.players)


def chain(view: PlayerView) -> Chain | None:
    match = view.match
    if not match.series_id:
        return None
    before = _played(match).filter(series_number__lt=match.series_number).last()
    after = _played(match).filter(series_number__gt=match.series_number).first()
    return Chain(score(view), before, after)


def latest(match: Match) -> Match:
    """The series' newest match if this one has ended, or else this one. A TV follows it."""
    return (match.has_ended and match.series_id and _played(match).last()) or match


def open_match(match: Match) -> Match | None:
    if not match.series_id:
        return None
    return _played(match).filter(ended_at=None).exclude(pk=match.pk).last()


def _played(match: Match) -> QuerySet[Match]:
    matches = Match.objects.filter(series=match.series_id).exclude(state=State.CLOSED)
    return matches.order_by("series_number")
