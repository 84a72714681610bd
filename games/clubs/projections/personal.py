"""One player's clubs, as other pages mention them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import User
from games.clubs.models import Club, Member
from games.clubs.projections.scores import Scores

FACES = 3


@dataclass(frozen=True)
class Summary:
    club: Club
    faces: list[str]
    size: int
    rank: int | None  # this season


def summaries(user: User) -> list[Summary]:
    memberships = user.memberships.filter(status=Member.Status.IN).select_related("club")
    return [_summary(member.club, user) for member in memberships.order_by("-pk")]


def _summary(club: Club, user: User) -> Summary:
    scores = Scores(club, user)
    faces = [member.user.face for member in scores.members[:FACES]]
    rank = next((row.rank for row in scores.this_season if row.user == user), None)
    return Summary(club, faces, len(scores.members), rank)


def fellow_members(user: User) -> QuerySet[User]:
    clubs = user.memberships.filter(status=Member.Status.IN).values("club")
    return User.objects.filter(memberships__in=Member.objects.filter(club__in=clubs).current())
