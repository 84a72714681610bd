"""Ratings. They change in the transaction that finishes a match, and so exactly once."""

from games.events import Events, MatchFinished, any_of
from games.models import Rating, Seat
from games.rating_changes import Skill, after_match
from games.records import Table


def listen(table: Table, events: Events) -> None:
    if any_of(events, MatchFinished):
        _rate([seat for seat in table.former + table.seats if seat.rank])


def _rate(seats: list[Seat]) -> None:
    """Rate the members among the ranked seats against each other, and note each change."""
    # Or a host could win points by removing whoever is ahead.
    stayed = [seat for seat in seats if not seat.has_left or seat.status == Seat.Status.LEFT]
    members = [seat for seat in stayed if seat.user and seat.user.is_member]
    if len(members) < 2:
        return
    # In one order everywhere, so that two matches which end at once cannot deadlock.
    members.sort(key=lambda seat: seat.user_id or 0)
    Rating.objects.bulk_create(
        [Rating(user=seat.user) for seat in members if seat.user], ignore_conflicts=True
    )
    rows = Rating.objects.filter(user__in=[seat.user_id for seat in members])
    ratings = list(rows.select_for_update().order_by("pk"))

    skills = [Skill(rating.mu, rating.sigma) for rating in ratings]
    # A leaver comes behind even someone who stayed and shares the last place with them.
    rated = after_match(skills, ranks=[(seat.rank or 0) + seat.has_left for seat in members])
    for seat, rating, new in zip(members, ratings, rated, strict=True):
        before = rating.points
        rating.mu, rating.sigma, rating.matches = new.mu, new.sigma, rating.matches + 1
        seat.rating_change = rating.points - before
    Rating.objects.bulk_update(ratings, ["mu", "sigma", "matches"])
    Seat.objects.bulk_update(members, ["rating_change"])
