from dataclasses import asdict
from datetime import date

from django.db import transaction
from django.db.models import Exists, OuterRef

from accounts.models import User
from games import chance
from games.actions import lobby, rounds, seating
from games.daily.models import Attempt, Day
from games.daily.puzzles import days
from games.events import Events, MatchFinished, any_of
from games.models import Colour, Match, Pace, PlayedCard, Script
from games.records import Table


def day_of(when: date) -> Day:
    """Its dice follow from the site's secret key, so the source code gives no card away."""
    if stored := Day.objects.filter(date=when).first():
        return stored
    rng = chance.source("daily", when.isoformat())
    cards = asdict(days.puzzle(rng.getrandbits(256), when.weekday()))
    colours = rng.sample(Colour.values[1:], days.SEATS - 1)  # white is a newcomer's
    Day.objects.bulk_create([Day(when, colours, cards)], ignore_conflicts=True)
    return Day.objects.get(date=when)


@transaction.atomic
def deal(user: User, day: Day, *, is_today: bool) -> Match:
    """Today has one attempt, and pressing again resumes it. An earlier day is for practice."""
    seating.still_active([user])  # locked, so that two taps at once make one match
    for attempt in user.daily_attempts.filter(day=day).select_related("match"):
        if is_today or not attempt.match.has_ended:
            return attempt.match
    Match.objects.filter(
        pk__in=user.daily_attempts.filter(day=day, is_practice=True).values("match")
    ).delete()

    def set_up(table: Table) -> Events:
        Attempt.objects.create(user=user, day=day, match=table.match, is_practice=not is_today)
        events: Events = []
        for colour, rival in zip(day.colours, day.puzzle.rivals, strict=True):
            events += seating.add(table, colour=colour, level=seating.STAND_IN)
            Script.objects.create(seat=table.seats[-1], rounds=rival.rounds, earlier=rival.earlier)
        return events + seating.add(table, user) + rounds.begin(table)

    settings = {"kind": Match.Kind.DAILY, "length": days.PLAYED, "pace": Pace.NO_CLOCK}
    return lobby.new_table(set_up, **settings).table.match


def listen(table: Table, events: Events) -> None:
    if not (any_of(events, MatchFinished) and table.match.is_daily):
        return
    points = sum(record.result.points[-1] for record in table.rounds_up_to(days.PLAYED))
    for attempt in Attempt.objects.filter(match=table.match).select_related("day"):
        attempt.percent = 100 * points // sum(attempt.day.puzzle.best_points)
        attempt.save(update_fields=["percent"])


def adopt(guest: User, member: User) -> None:
    """Where both have played a day, the account's own attempt is the one that counts."""
    locked = PlayedCard.objects.filter(hand__round__match=OuterRef("match"))
    unplayed = member.daily_attempts.filter(~Exists(locked), day__attempts__user=guest)
    Match.objects.filter(pk__in=unplayed.values("match")).delete()
    for is_practice in (False, True):
        played = member.daily_attempts.filter(is_practice=is_practice).values("day")
        theirs = guest.daily_attempts.filter(is_practice=is_practice)
        Match.objects.filter(pk__in=theirs.filter(day__in=played).values("match")).delete()
        theirs.update(user=member)


def forget(user: User) -> None:
    Match.objects.filter(pk__in=user.daily_attempts.values("match")).delete()
