"""Which match a club's television shows."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.clubs.models import Club, ClubMatch
from games.models import Match, Seat

PODIUM_ON_TV = timedelta(seconds=30)


def on_tv(club: Club) -> Match | None:
    """The oldest match that anyone is at. One that has ended stays a moment, for its podium."""
    now = timezone.now()
    candidates = Q(club=club, ended_at=None) | Q(club=club, ended_at__gt=now - PODIUM_ON_TV)
    is_attended = Exists(Seat.objects.filter(match=OuterRef("pk"), seen_at__isnull=False))
    matches = Match.objects.filter(is_attended, pk__in=ClubMatch.objects.filter(candidates))
    shown = [match for match in matches.order_by("pk") if not match.was_given_up]
    for match in shown:
        if not (match.ended_at and shown[-1].created_at > match.ended_at):
            return match
    return None
