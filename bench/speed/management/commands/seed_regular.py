import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import transaction

from bench.speed.members import cookies_of, new_member
from games.clubs.models import Club
from games.table.actions import lobby


class Command(BaseCommand):
    help = "Give a member open matches and a club, and print the club's address and their cookies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("matches", type=int)
        parser.add_argument("members", type=int)

    @transaction.atomic
    def handle(self, matches: int, members: int, **options: Any) -> None:
        own, *others = users = [new_member() for _ in range(members)]
        for _ in range(matches):
            code = lobby.create(own, 10, 0).table.match.code
            lobby.join(code, others[0])
            lobby.add_bot(code, own, "easy")
            lobby.start(code, own)
        club = Club.objects.create(code=f"{members:08}".replace("0", "C"), name="Bench")
        season = club.seasons.create()
        for points, user in enumerate(users):
            season.standings.create(member=club.members.create(user=user), matches=1, points=points)
        self.stdout.write(json.dumps([club.get_absolute_url(), cookies_of(own)]))
