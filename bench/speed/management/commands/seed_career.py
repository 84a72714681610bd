import json
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from bench.speed.members import cookies_of, new_member
from games.clubs.models import Club, ClubMatch, Result
from games.models import Colour, Hand, Match, Rating, Round, Seat, Series
from games.rules import TRICKS

CLUB = "CCCCCCCC"
LAST_WEEK = timezone.now() - timedelta(weeks=1)
# In SQL, because there are sixty cards a match. Each hand is 1 to 10, turned by its own id.
LAY_CARDS = f"""
    WITH tricks (trick) AS (VALUES {", ".join(f"({n + 1})" for n in range(TRICKS))})
    INSERT INTO games_playedcard (hand_id, trick, value, by_stand_in)
    SELECT id, trick, (id + trick) % {TRICKS} + 1, false FROM games_hand, tricks
"""


class Command(BaseCommand):
    help = "Give six members of an empty site a past together, and print their names and cookies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("matches", type=int)

    def handle(self, matches: int, **options: Any) -> None:
        with transaction.atomic(), connection.cursor() as cursor:
            users = [new_member() for _ in Colour]
            Rating.objects.bulk_create(Rating(user=user, matches=matches) for user in users)
            _at_a_club(users, _finished_matches(users, matches))
            cursor.execute(LAY_CARDS)
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")  # as it would have done by itself, over the years
        self.stdout.write(json.dumps({user.username: cookies_of(user) for user in users}))


def _finished_matches(users: list[User], count: int) -> list[Seat]:
    over = {"state": "finished", "ended_at": LAST_WEEK, "round_number": 1}
    series = Series.objects.create(length=count)  # one long one is the dearest to score
    matches = Match.objects.bulk_create(
        Match(code=f"{number:06}", length=1, series=series, series_number=number + 1, **over)
        for number in range(count)
    )
    rounds = Round.objects.bulk_create(
        Round(match=match, number=1, tricks=TRICKS) for match in matches
    )
    seats = Seat.objects.bulk_create(
        Seat(match=match, user=user, colour=colour, score=9, rank=rank, counted_rank=rank)
        for match in matches
        for user, colour in zip(users, Colour, strict=True)
        for rank in [(match.pk + user.pk) % 6 + 1]
    )
    round_of = {row.match_id: row for row in rounds}
    Hand.objects.bulk_create(
        Hand(round=round_of[seat.match_id], seat=seat, player=seat.user, revealed=TRICKS)
        for seat in seats
    )
    return seats


def _at_a_club(users: list[User], seats: list[Seat]) -> None:
    club = Club.objects.create(code=CLUB, name="Bench")
    season = club.seasons.create()
    members = {user: club.members.create(user=user) for user in users}
    matches = {seat.match for seat in seats}
    ClubMatch.objects.bulk_create(
        ClubMatch(match=m, club=club, ended_at=LAST_WEEK) for m in matches
    )
    common = {"club": club, "season": season, "points": 50, "at": LAST_WEEK}
    Result.objects.bulk_create(
        Result(match=seat.match, member=members[seat.user], rank=seat.rank, **common)
        for seat in seats
        if seat.user and seat.rank
    )
    for member in members.values():
        season.standings.create(member=member, matches=len(matches), points=50 * len(matches))
