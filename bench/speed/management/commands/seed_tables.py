import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from bench.speed.members import cookies_of, new_member
from games.models import Colour
from games.table.actions import lobby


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
            users = [new_member() for _ in range(people)]
            code = lobby.create(users[0], length, pace).table.match.code
            for user in users[1:]:
                lobby.join(code, user)
            for _bot in Colour.values[people:]:
                lobby.add_bot(code, users[0], level)
            lobby.start(code, users[0])
            cookies[code] = [cookies_of(user) for user in users]
        self.stdout.write(json.dumps(cookies))
