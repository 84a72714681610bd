"""Notes which members have the club's page open, or watch one of its tables."""

from collections.abc import Collection
from datetime import timedelta

from django.db import OperationalError

from games import site_time
from games.clubs.models import Member
from games.table.actions.away import AWAY_AFTER
from games.table.live import broadcast

NOTE_EVERY = timedelta(seconds=15)
BETWEEN_PAGES = timedelta(seconds=5)


def group(club_id: int) -> str:
    return f"club.{club_id}"


def announce(club_id: int) -> None:
    """Tell each process that shows the club to look at it again."""
    broadcast.fetch_after_commit(group(club_id))


def arrive(member: Member) -> None:
    now, last = site_time.now(), member.seen_at
    if last is None or now - last > NOTE_EVERY:
        try:
            renew([member.pk])
        except OperationalError:
            return  # with a full disk, the page can still be read
    if last is None or now - last > AWAY_AFTER:
        announce(member.club_id)


def renew(member_ids: Collection[int]) -> None:
    Member.objects.filter(pk__in=member_ids).update(seen_at=site_time.now())


def depart(member: Member) -> None:
    """They count as here a little longer, so that a deal during a reload does not miss them."""
    nearly_away = site_time.now() - AWAY_AFTER + BETWEEN_PAGES
    Member.objects.filter(pk=member.pk, seen_at__gt=nearly_away).update(seen_at=nearly_away)
