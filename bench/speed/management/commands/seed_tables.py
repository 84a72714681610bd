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
        for name in ("tables", "length", "pace"):
            parser.add_argument(name, type=int)

    def handle(self, tables: int, length: int, pace: int, **options: Any) -> None:
        cookies = {}
        for _ in range(tables):
            users = [new_member() for _ in Colour]
            code = lobby.create(users[0], length, pace).table.match.code
            for user in users[1:]:
                lobby.join(code, user)
            lobby.start(code, users[0])
            cookies[code] = [cookies_of(user) for user in users]
        self.stdout.write(json.dumps(cookies))
