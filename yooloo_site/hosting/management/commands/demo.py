"""`yooloo demo`: made-up players, whose matches go through the same actions as real ones."""

import secrets
from datetime import timedelta
from random import Random
from typing import Any

from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import bots
from games.actions import lobby, play, reveal
from games.models import Match, Pace
from games.records import Table
from yooloo_site.hosting import locks, startup_checks
from yooloo_site.hosting.management.base import OwnersCommand

# Each plays like a bot of this level, so that their profiles differ.
PLAYERS = {"Fox Demo": "normal", "Owl Demo": "hard", "Sloth Demo": "easy", "Yak Demo": "normal"}
FINISHED = (3, 5, 1, 10, 3, 5, 10)  # the length of each match


class Command(OwnersCommand):
    help = "Fill an empty site with fictional players and matches."

    def handle(self, *args: Any, **options: Any) -> None:
        startup_checks.require_database()
        with locks.setting_up():
            call_command("migrate", interactive=False, verbosity=0)
            self.fill()

    @transaction.atomic
    def fill(self) -> None:
        if User.objects.exists():
            raise CommandError(
                "This site already has users, so no demo was added. "
                "Set YOOLOO_DATA_DIR to an empty folder to try it."
            )
        password, rng = secrets.token_urlsafe(9), Random(0)
        users = [
            User.objects.create_user(name, password=password, hints_seen=["slots"])
            for name in PLAYERS
        ]
        for number, length in enumerate(FINISHED):
            company = [users[0], *rng.sample(users[1:], 2 + number % 2)]
            match = _play(company, length, Pace.LIVE_90, rounds=length, rng=rng)
            then = timezone.now() - timedelta(days=len(FINISHED) - number)
            Match.objects.filter(pk=match.pk).update(created_at=then, ended_at=then)
        _play(users, 10, Pace.NO_CLOCK, rounds=2, rng=rng)
        self.stdout.write(f"Added {', '.join(PLAYERS)}, and {len(FINISHED) + 1} matches.")
        self.stdout.write(f"Sign in as any of them with the password {password}")


def _play(users: list[User], length: int, pace: Pace, rounds: int, rng: Random) -> Match:
    code = lobby.create(users[0], length, pace).table.match.code
    for user in users[1:]:
        lobby.join(code, user)
    lobby.add_bot(code, users[0], "normal")
    table = lobby.start(code, users[0]).table
    for number in range(1, rounds + 1):
        while not table.round(number).is_over:
            for seat, user in enumerate(users):
                table = play.lock(code, user, _move(table, seat, PLAYERS[user.username], rng)).table
            for user in users:
                reveal.reveal(code, user, number, up_to=10)
        for user in users if number < length else ():
            reveal.next_round(code, user, after=number)
    return table.match


def _move(table: Table, seat: int, level: str, rng: Random) -> play.Move:
    number, record, seats = table.match.round_number, table.latest, len(table.seats)
    if record.showdown:
        pick = bots.choose_pick(level, seat, seats, record.picks, rng)
        return play.Move(number, [pick], record.showdown)
    history = [earlier.orders for earlier in table.rounds_up_to(number - 1)]
    return play.Move(number, bots.choose_order(level, seat, seats, history, rng))
