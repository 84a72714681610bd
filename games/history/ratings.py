"""Ratings, unless they would give away the end of a match to the viewer."""

from dataclasses import dataclass

from accounts.models import User
from games.models import Match, Rating, Seat
from games.rules import ranks

LEADERS = 50


@dataclass(frozen=True)
class Leaderboard:
    rows: list[tuple[int, Rating]]
    unseen: list[Match]  # while there are any, the ratings would give their results away


def unseen_endings(viewer: User | None) -> list[Match]:
    return [seat.match for seat in Seat.objects.unseen_by(viewer).select_related("match")]


def leaderboard(viewer: User | None) -> Leaderboard:
    if unseen := unseen_endings(viewer):
        return Leaderboard([], unseen)
    listed = Rating.objects.filter(user__on_leaderboard=True, user__is_active=True)
    best = list(listed.select_related("user").order_by("-mu", "pk")[:LEADERS])
    return Leaderboard(list(zip(ranks([rating.points for rating in best]), best, strict=True)), [])


def own_rating(user: User) -> int | None:
    rating = None if unseen_endings(user) else Rating.objects.filter(user=user).first()
    return rating.points if rating else None
