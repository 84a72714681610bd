"""One player's clubs, as other pages mention them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from games.clubs.models import Club, ClubMatch, Member
from games.clubs.projections.scores import Scores
from games.models import Match, Seat

FACES = 3


@dataclass(frozen=True)
class Summary:
    club: Club
    faces: list[str]
    size: int
    rank: int | None  # this season


def summaries(user: User, most: int | None = None) -> list[Summary]:
    memberships = user.memberships.filter(status=Member.Status.IN).select_related("club")
    return [_summary(member.club, user) for member in memberships.order_by("-pk")[:most]]


def _summary(club: Club, user: User) -> Summary:
    scores = Scores(club, user)
    faces = [member.user.face for member in scores.members[:FACES]]
    rank = next((row.rank for row in scores.this_season if row.user == user), None)
    return Summary(club, faces, len(scores.members), rank)


def played_at(match: Match, user: User) -> ClubMatch | None:
    """Only a member is told which club a match belongs to, since that gives its link away."""
    own = Member.objects.filter(user=user, status=Member.Status.IN).values("club")
    return ClubMatch.objects.filter(match=match, club__in=own).select_related("club").first()


def fellow_members(user: User) -> QuerySet[User]:
    clubs = user.memberships.filter(status=Member.Status.IN).values("club")
    return User.objects.filter(memberships__in=Member.objects.filter(club__in=clubs).current())


def exported(user: User) -> list[dict[str, Any]]:
    unseen = Seat.objects.unseen_by(user).values("match")
    return [
        {
            "name": member.club.name,
            "status": member.status,
            "joined_at": member.joined_at,
            "organiser_since": member.organiser_since,
            "champion_of": sorted(
                member.standings.filter(is_champion=True)
                .exclude(season__results__match__in=unseen)
                .values_list("season__number", flat=True)
            ),
            "moments": [
                {"match": code, "kind": kind, "points": points}
                for code, kind, points in member.moments.exclude(match__in=unseen)
                .order_by("pk")
                .values_list("match__code", "kind", "points")
            ],
            "results": [
                {"match": code, "season": season, "rank": rank, "points": points}
                for code, season, rank, points in member.results.exclude(match__in=unseen)
                .order_by("pk")
                .values_list("match__code", "season__number", "rank", "points")
            ],
        }
        for member in user.memberships.select_related("club").order_by("pk")
    ]
