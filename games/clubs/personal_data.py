"""What clubs hold about a player. `accounts.features` says when each function is called."""

from contextlib import suppress
from typing import Any

from accounts.models import User
from games.clubs.actions import members, merging
from games.clubs.league import scoring
from games.clubs.models import Member, Player, Ruling
from games.clubs.projections import fellow_members
from games.models import Seat
from games.table.actions.refusals import Refused

RESULT = {
    "match": "match__code",
    "season": "season__number",
    **{name: name for name in ("rank", "points", "rounds", "counts")},
}


def download(user: User) -> dict[str, Any]:
    return {"clubs": _memberships(user)}


def _memberships(user: User) -> list[dict[str, Any]]:
    unseen = list(Seat.objects.unseen_by(user).values_list("match", flat=True))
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
                dict(zip(RESULT, row, strict=True))
                for row in member.results.exclude(match__in=unseen)
                .annotate(counts=Ruling.spares_its_match())
                .order_by("pk")
                .values_list(*RESULT.values())
            ],
            "leagues": [_league(player, unseen) for player in member.league_places.order_by("pk")],
            "rulings": [
                {"kind": kind, "match": code, "at": at}
                for kind, code, at in member.rulings.order_by("pk").values_list(
                    "kind", "match__code", "at"
                )
            ],
        }
        for member in user.memberships.select_related("club").order_by("pk")
    ]


def _league(player: Player, unseen: list[int]) -> dict[str, Any]:
    scores = scoring.scores_of(player.league, unseen, player=player)[player.pk]
    is_spoiler = player.fixtures.filter(seat__match__in=unseen).exists()
    return {
        "name": player.league.title,
        "is_in": player.is_in,
        "is_taken_out": player.is_taken_out,
        "is_champion": player.is_champion and not is_spoiler,
        "matchdays": [{"number": n, **score._asdict()} for n, score in sorted(scores.items())],
    }


def merge(guest: User, user: User) -> None:
    for member in guest.memberships.select_related("club"):
        with suppress(Refused), members.changing(member.club, user):  # if it is still there
            if own := user.memberships.filter(club=member.club).first():
                _combine(member, into=own)
            else:
                member.user = user
                member.save(update_fields=["user"])


def _combine(member: Member, into: Member) -> None:
    if into.status == Member.Status.LEFT:
        into.status, into.joined_at = member.status, member.joined_at
    if into.status == member.status == Member.Status.IN:
        into.joined_at = min(into.joined_at, member.joined_at)
        into.organiser_since = into.organiser_since or member.organiser_since
    into.save()
    merging.combine(member, into)


def erase(user: User) -> None:
    """Not while the user's row is locked: a match that ends holds its club, and may need it."""
    for member in user.memberships.select_related("club"):
        with suppress(Refused):
            members.leave(member.club, user)


def knows(user: User, other: User) -> bool:
    return fellow_members(user).filter(pk=other.pk).exists()
