"""Release 1.0.0 runs this file too, so it keeps to what both have."""

from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection, transaction

from bench.speed.management.commands.seed_career import LAY_CARDS
from games.models import Hand, Match, Round, Seat
from games.rules import TRICKS


class Command(BaseCommand):
    help = "Add rounds to the one-round matches that seed_career has made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("length", type=int)

    def handle(self, length: int, **options: Any) -> None:
        with transaction.atomic(), connection.cursor() as cursor:
            first_rounds_end = Hand.objects.latest("pk").pk
            Match.objects.update(length=length, round_number=length)
            Seat.objects.update(round_number=length)
            for match in Match.objects.all():
                _add_rounds(match)
            cursor.execute(f"{LAY_CARDS} WHERE id > {first_rounds_end}")
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")


def _add_rounds(match: Match) -> None:
    seats = [*Seat.objects.filter(match=match)]
    rounds = Round.objects.bulk_create(
        Round(match=match, number=number, tricks=TRICKS) for number in range(2, match.length + 1)
    )
    Hand.objects.bulk_create(
        Hand(round=row, seat=seat, player_id=seat.user_id, revealed=TRICKS)
        for row in rounds
        for seat in seats
    )
