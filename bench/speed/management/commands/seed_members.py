import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from bench.speed.members import cookies_of, new_member


class Command(BaseCommand):
    help = "Sign up members, and print their cookies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("count", type=int)

    def handle(self, count: int, **options: Any) -> None:
        self.stdout.write(json.dumps([cookies_of(new_member()) for _ in range(count)]))
