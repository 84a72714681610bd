from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connection, transaction

from bench.speed.management.commands.seed_career import LAY_CARDS
from games.models import Hand, Match, Seat
from games.rules import TRICKS

ADD_ROUND = f"""
    INSERT INTO games_round (match_id, number, tricks) SELECT id, %s, {TRICKS} FROM games_match
"""
ADD_HANDS = f"""
    INSERT INTO games_hand (round_id, seat_id, player_id, draft_time, revealed)
    SELECT r.id, s.id, s.user_id, 0, {TRICKS}
    FROM games_round r JOIN games_seat s ON s.match_id = r.match_id
    WHERE r.number > 1 ORDER BY r.match_id, r.number, s.id
"""


class Command(BaseCommand):
    help = "Add rounds to the one-round matches that seed_career has made."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("length", type=int)

    def handle(self, length: int, **options: Any) -> None:
        with transaction.atomic(), connection.cursor() as cursor:
            first_rounds_end = Hand.objects.latest("pk").pk
            Match.objects.update(length=length, round_number=length)
            Seat.objects.update(round_number=length, points=[9] * length)
            cursor.executemany(ADD_ROUND, [(number,) for number in range(2, length + 1)])
            cursor.execute(ADD_HANDS)
            cursor.execute(f"{LAY_CARDS} WHERE id > {first_rounds_end} ORDER BY id")
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")
