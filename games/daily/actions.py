from django.db import transaction

from accounts.models import User
from games.daily.models import Attempt, Day
from games.daily.puzzles import days
from games.models import Match, Pace, Script
from games.table.actions import lobby, rounds, seating
from games.table.events import Events, MatchFinished, any_of
from games.table.records import Table


@transaction.atomic
def deal(user: User, day: Day, *, counts: bool) -> Match:
    """One attempt counts, and pressing again resumes it. New practice replaces the last."""
    seating.still_active([user])  # locked, so that two taps at once make one match
    for attempt in user.daily_attempts.filter(day=day).select_related("match"):
        if counts or not attempt.match.has_ended:
            return attempt.match
    Match.objects.filter(
        pk__in=user.daily_attempts.filter(day=day, is_practice=True).values("match")
    ).delete()

    def set_up(table: Table) -> Events:
        Attempt.objects.create(user=user, day=day, match=table.match, is_practice=not counts)
        events: Events = []
        for colour, rival in zip(day.colours, day.puzzle.rivals, strict=True):
            events += seating.add(table, colour=colour, level=seating.STAND_IN)
            Script.objects.create(seat=table.seats[-1], rounds=rival.rounds, earlier=rival.earlier)
        return events + seating.add(table, user) + rounds.begin(table)

    settings = {"kind": Match.Kind.DAILY, "length": days.PLAYED, "pace": Pace.NO_CLOCK}
    return lobby.new_table(set_up, day=day.date, for_fun=not counts, **settings).table.match


def listen(table: Table, events: Events) -> None:
    if not (any_of(events, MatchFinished) and table.match.is_daily):
        return
    points = sum(record.result.points[-1] for record in table.rounds_up_to(days.PLAYED))
    for attempt in Attempt.objects.filter(match=table.match).select_related("day"):
        attempt.percent = 100 * points // sum(attempt.day.puzzle.best_points)
        attempt.save(update_fields=["percent"])
