"""Members, guests, hosts, watchers and the bench do anything, in any order, at all tables.

`evening.py` checks every step, and `log.py` works out what counts for whom. For a longer search:
FIRST_EVENING=100 EVENINGS=200 bin/test tests/evenings
"""

import os
from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from accounts import faces
from games import codes
from games.models import Match
from games.table.actions import change
from games.table.records import Table
from tests.evenings import plots, steps
from tests.evenings.evening import Evening

EVENINGS = int(os.environ.get("EVENINGS", 1))
FIRST = int(os.environ.get("FIRST_EVENING", 0))
START = datetime(2030, 1, 10, 18, tzinfo=UTC)
# Spare evenings make up for what the first has not reached even when it tried.
SPARE = 6
MUST_HAPPEN = {*plots.MUST_HAPPEN, "finished", "abandoned"}
DEFERRED = ("beat", "came_from")  # a table reads these only on demand, at a query each


@pytest.fixture(autouse=True)
def _every_change_is_saved(monkeypatch):
    """An action answers from the table in its memory, so that must be what is stored."""

    def loaded(row):
        return [field.attname for field in row._meta.fields if field.name not in DEFERRED]

    def in_memory(table):
        rows = [table.match, *table.seats, *sorted(table.former, key=lambda seat: seat.pk)]
        fields = [[getattr(row, name) for name in loaded(row)] for row in rows]
        return fields, [(number, table.round(number).hands) for number in list(table.rounds)]

    def dispatch(table, events, dispatch=change.dispatch):
        outcome, stored = dispatch(table, events), Table.load(table.match.code)
        stored.rounds = {number: stored.round(number) for number in table.rounds}
        assert in_memory(table) == in_memory(stored), "a change was not saved"
        return outcome

    monkeypatch.setattr(change, "dispatch", dispatch)


def count_ids_from_one():
    """Deals depend on ids, so an evening would otherwise depend on the tests before it."""
    ours = ("accounts_", "games_", "clubs_", "daily_", "open_tables_", "review_")
    counters = [c for c in connection.introspection.sequence_list() if c["table"].startswith(ours)]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_by_name_sql(no_style(), counters):
            cursor.execute(statement)


def spend(evening, is_first):
    steps.gather(evening, is_full_house=is_first)
    deck = list(Counter(plots.PLOTS).elements())
    for plot in evening.rng.sample(deck, len(deck)):
        plot(evening)
    plots.organise(evening)  # again, now that there is a match to strike
    for outcome, plot in plots.MUST_HAPPEN.items() if is_first else ():
        for _attempt in range(3):
            if outcome not in evening.reached and (table := plot(evening)):
                steps.play_out(evening, table)  # what counts is known only at the end
    for _night in range(60):
        if Match.objects.filter(ended_at=None).exists():
            evening.wait(days=15, asleep=evening.phones)
    assert not Match.objects.filter(ended_at=None).exists(), "a match that all left never ends"


def test_whatever_people_do_the_tables_stay_fair_and_playable(db, clock, subtests, monkeypatch):
    reached, tried = Counter(), set()
    for seed in range(FIRST, FIRST + EVENINGS + SPARE):
        if seed >= FIRST + EVENINGS and set(reached) >= MUST_HAPPEN:
            break
        monkeypatch.setattr(codes, "_random", Random(seed))
        monkeypatch.setattr(faces, "_random", Random(seed))
        clock.jump(seconds=(START - timezone.now()).total_seconds())
        with subtests.test(evening=seed), transaction.atomic():
            count_ids_from_one()
            evening = Evening(Random(seed), clock, tried)
            try:
                spend(evening, is_first=seed == FIRST)
            except Exception as error:
                error.add_note("\n".join(evening.story[-12:]))
                raise
            reached += evening.reached
            transaction.set_rollback(True)
    assert set(reached) >= MUST_HAPPEN
