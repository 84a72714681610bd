import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from bench.speed.members import cookies_of, new_member
from games.actions import lobby, rounds, seating


class Command(BaseCommand):
    help = "Start six-seat matches, and print each one's code with its people's cookies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in ("tables", "people", "length", "pace"):
            parser.add_argument(name, type=int)
        parser.add_argument("level", help="of the bots in the other seats")

    def handle(
        self, tables: int, people: int, length: int, pace: int, level: str, **options: Any
    ) -> None:
        cookies = {}
        for _ in range(tables):
            with lobby.new_table(length, pace) as table:
                users = [new_member() for _ in range(people)]
                for user in users:
                    seating.add(table, user)
                while table.free_colours:
                    seating.add(table, level=level)
                rounds.begin(table)
                cookies[table.match.code] = [cookies_of(user) for user in users]
        self.stdout.write(json.dumps(cookies))
