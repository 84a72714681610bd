"""What the finished matches say about one player."""

from dataclasses import dataclass
from itertools import accumulate

from django.db.models import Count

from accounts.models import User
from games.history import habits, matches, ratings, rivalries, rows
from games.models import Match, Rating, Seat
from games.rules import USUAL
from games.table.projections import practice

FORM = 10  # matches
LATEST_SHARED = 5
WIDTH, HEIGHT = 300, 80  # of the rating's graph


@dataclass(frozen=True)
class Graph:
    ratings: list[int]

    @property
    def lowest(self) -> int:
        return min(self.ratings)

    @property
    def highest(self) -> int:
        return max(self.ratings)

    @property
    def points(self) -> str:
        span, steps = max(self.highest - self.lowest, 1), len(self.ratings) - 1
        return " ".join(
            f"{WIDTH * step // steps},{HEIGHT * (self.highest - rating) // span}"
            for step, rating in enumerate(self.ratings)
        )


@dataclass(frozen=True)
class Profile:
    person: User
    matches: int
    wins: int
    points_a_round: float | None
    rating: Rating | None
    graph: Graph | None
    form: list[int]  # the latest ranks, oldest first
    rounds: int
    habits: habits.Habits | None
    rivalry: rivalries.Rivalry | None
    shared: list[rows.Row]
    has_double: bool
    unseen: list[Match]


def profile(person: User, viewer: User | None) -> Profile:
    unseen, visible = ratings.unseen_endings(viewer), Seat.objects.results_for(viewer)
    finished = visible.counted().filter(user=person)
    counts = dict(finished.values_list("counted_rank").annotate(count=Count("*")))
    recent = list(finished.select_related("match").order_by("-match_id")[: habits.RECENT_MATCHES])
    recent.sort(key=lambda seat: (seat.match.ended_at, seat.match_id))
    stayed = [
        seat for seat in recent if not seat.has_left and seat.match.ruleset.scores_like(USUAL)
    ]
    rounds_stayed = sum(seat.match.length for seat in stayed)
    orders = habits.own_orders(person, visible)
    shows_rating = not unseen and (person.on_leaderboard or person == viewer)
    rating = Rating.objects.filter(user=person).first() if shows_rating else None
    rivalry, shared = None, []
    if viewer and viewer != person:
        rivalry = rivalries.between(viewer, person, visible)
        if rivalry.matches:
            together = matches.tables(viewer, matches.Filter(rival=person.pk), None, LATEST_SHARED)
            shared = rows.rows(together, viewer, visible)
    return Profile(
        person=person,
        matches=sum(counts.values()),
        wins=counts.get(1, 0),
        points_a_round=sum(s.score or 0 for s in stayed) / rounds_stayed if stayed else None,
        rating=rating,
        graph=_graph(rating, recent) if rating else None,
        form=[seat.counted_rank or 0 for seat in recent[-FORM:]],
        rounds=sum(map(len, orders)),
        habits=habits.habits(orders),
        rivalry=rivalry,
        shared=shared,
        has_double=practice.has_double(person, viewer),
        unseen=unseen,
    )


def _graph(rating: Rating, recent: list[Seat]) -> Graph | None:
    undone = [-seat.rating_change for seat in recent[::-1] if seat.rating_change is not None]
    return Graph(list(accumulate(undone, initial=rating.points))[::-1]) if undone else None
