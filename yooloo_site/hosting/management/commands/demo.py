"""`yooloo demo`: made-up players, whose matches go through the same actions as real ones."""

import secrets
from datetime import timedelta
from random import Random
from typing import Any

from django.core.management import CommandError, call_command
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games import bots
from games.clubs import presence
from games.clubs.actions import evenings, members
from games.clubs.league import actions as leagues
from games.clubs.league import game_night, timekeeping
from games.clubs.models import Club, League
from games.daily import actions as daily
from games.daily.making import day_of
from games.models import Match, Pace
from games.table.actions import lobby, play, reveal, revenge
from games.table.records import Table
from yooloo_site.hosting import locks, startup_checks
from yooloo_site.hosting.management.base import OwnersCommand

# Each plays like a bot of this level, so that their profiles differ.
PLAYERS = {"Fox Demo": "normal", "Owl Demo": "hard", "Koala Demo": "easy", "Frog Demo": "normal"}
FINISHED = ((12, 10), (9, 1), (4, 5), (1, 10))  # each match: how many days ago, and its length
SERIES = 3  # matches, at the club
MATCHDAYS = 2  # played, of the league's five
STREAK = 3  # days


class Command(OwnersCommand):
    help = "Fill an empty site with fictional players, their matches, their club and its league."

    def handle(self, *args: Any, **options: Any) -> None:
        startup_checks.require_database()
        with locks.setting_up():
            call_command("migrate", interactive=False, verbosity=0, has_lock=True)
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
            User.objects.create_user(
                name, password=password, face=name.split()[0].lower(), hints_seen=["slots"]
            )
            for name in PLAYERS
        ]
        for number, (days_ago, length) in enumerate(FINISHED):
            company = [users[0], *rng.sample(users[1:], 2 + number % 2)]
            match = lobby.create(users[0]).table.match
            _play(_start(match, company, length, Pace.LIVE_90), rng)
            then = timezone.now() - timedelta(days=days_ago)
            Match.objects.filter(pk=match.pk).update(created_at=then, ended_at=then)
        club = _club_night(users, rng)
        _league(club, users, rng)
        _daily_streak(users[0], rng)
        _play(_start(lobby.create(users[0]).table.match, users, 10, Pace.NO_CLOCK), rng, rounds=2)
        matches = len(FINISHED) + SERIES + MATCHDAYS + 1
        self.stdout.write(f"Added {', '.join(PLAYERS)}, their club, and {matches} matches.")
        self.stdout.write(f"A review is at {reverse('review', args=[match.code])}")
        self.stdout.write(f"Their league is at {reverse('club_league', args=[club.code])}")
        self.stdout.write(f"Sign in as any of them with the password {password}")


def _club_night(users: list[User], rng: Random) -> Club:
    """A match and its revenges."""
    club = members.create(users[0], "Demo Club")
    for user in users[1:]:
        members.join(club, user)
    match = _play(_start(evenings.start(club, users[0]), users, 3, Pace.LIVE_90), rng)
    for _revenge in range(SERIES - 1):
        tables = [revenge.take_revenge(match.code, user).table for user in users]
        match = _play(tables[-1], rng)
    return club


def _league(club: Club, users: list[User], rng: Random) -> None:
    """One that is dealt at game nights, so that it waits for whoever looks at it."""
    leagues.start(
        club,
        users[0],
        [user.pk for user in users],
        name="Demo League",
        length=5,
        rounds=3,
        table_size=len(users),
        every=League.Every.GAME_NIGHT,
        next_on=timezone.localdate(),
        hour=19,
        zone="UTC",
    )
    league = club.leagues.get()
    for number in range(1, MATCHDAYS + 1):
        presence.renew(list(club.members.values_list("pk", flat=True)))
        game_night.deal(club, users[0], number)
        timekeeping.advance(league)  # on a site that has stood still, `deal` leaves it to a server
        for table in timekeeping.unfinished(league.matchdays.get(number=number)):
            _play(table, rng)
        timekeeping.advance(league)


def _daily_streak(user: User, rng: Random) -> None:
    """Up to yesterday, so that today's table is still to be played."""
    for days_ago in range(STREAK, 0, -1):
        day = day_of(timezone.localdate() - timedelta(days=days_ago))
        _play(Table.load(daily.deal(user, day, counts=True).code), rng)


def _start(match: Match, users: list[User], length: int, pace: Pace) -> Table:
    host, *others = users
    lobby.change_settings(match.code, host, length, pace, together=False)
    for user in others:
        lobby.join(match.code, user)
    lobby.add_bot(match.code, host, "normal")
    return lobby.start(match.code, host).table


def _play(table: Table, rng: Random, rounds: int | None = None) -> Match:
    code, length = table.match.code, table.match.length
    people = {index: seat.user for index, seat in enumerate(table.seats) if seat.user}
    for number in range(1, (rounds or length) + 1):
        while not table.round(number).is_over:
            for seat, user in people.items():
                table = play.lock(code, user, _move(table, seat, PLAYERS[user.username], rng)).table
            for user in people.values():
                reveal.reveal(code, user, number, up_to=table.round(number).tricks)
        for user in people.values() if number < length else ():
            reveal.next_round(code, user, after=number)
    return table.match


def _move(table: Table, seat: int, level: str, rng: Random) -> play.Move:
    number, record, seats = table.match.round_number, table.latest, len(table.seats)
    if record.showdown:
        pick = bots.choose_pick(level, seat, seats, record.picks, rng)
        return play.Move(number, [pick], record.showdown)
    history = [earlier.orders for earlier in table.rounds_up_to(number - 1)]
    return play.Move(number, bots.choose_order(level, seat, seats, history, rng))
