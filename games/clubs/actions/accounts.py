"""What becomes of a place in a club when its member signs in, or is no more."""

from contextlib import suppress

from django.db.models import Count, Q, Sum

from accounts.models import User
from games.actions.refusals import Refused
from games.clubs.actions import members
from games.clubs.models import Member, Standing


def adopt(guest: User, user: User) -> None:
    for member in guest.memberships.select_related("club"):
        with suppress(Refused), members.changing(member.club, user):  # if it is still there
            if own := user.memberships.filter(club=member.club).first():
                _merge(member, into=own)
            else:
                member.user = user
                member.save(update_fields=["user"])


def _merge(member: Member, into: Member) -> None:
    """Where both have a result in one match, the account's own is the one that counts."""
    member.results.exclude(match__in=into.results.values("match")).update(member=into)
    member.moments.update(member=into)
    titles = Standing.objects.filter(member__in=[member, into], is_champion=True)
    won = set(titles.values_list("season", flat=True))
    into.standings.all().delete()
    sums = into.results.values("season").annotate(
        played=Count("pk"), won=Count("pk", filter=Q(rank=1)), earned=Sum("points")
    )
    for row in sums:
        into.standings.create(
            season_id=row["season"],
            matches=row["played"],
            wins=row["won"],
            points=row["earned"],
            is_champion=row["season"] in won,
        )
    if into.status == Member.Status.LEFT:
        into.status, into.joined_at = member.status, member.joined_at
    if into.status == member.status == Member.Status.IN:
        into.joined_at = min(into.joined_at, member.joined_at)
        into.organiser_since = into.organiser_since or member.organiser_since
    into.save()
    member.delete()


def forget(user: User) -> None:
    """Not while the user's row is locked: a match that ends holds its club, and may need it."""
    for member in user.memberships.select_related("club"):
        with suppress(Refused):
            members.leave(member.club, user)
