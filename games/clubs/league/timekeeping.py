"""Runs the leagues when no request does. Any number of processes may, and may die at any step."""

import logging
import time
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import OperationalError, transaction

from accounts.notifications import outbox
from games import site_time
from games.clubs.actions import one_table
from games.clubs.actions.members import changing
from games.clubs.evening import Evening
from games.clubs.league import dealing, planning, scoring
from games.clubs.models import League, Matchday
from games.clubs.rules.form import PAR
from games.models import Match, Seat
from games.table import sweeper
from games.table.actions import expiry
from games.table.actions.refusals import Refused
from games.table.records import Table, tables_of

logger = logging.getLogger(__name__)

POSTPONE = timedelta(minutes=1)  # for a league that failed, or whose process died
# Seconds. SQLite keeps no queue: a move that waits for it looks again only every so often.
BETWEEN_TABLES = 0.03
MOST_IN_A_REQUEST = 12  # players


def advance_due_leagues() -> None:
    if sweeper.owes_time():
        return  # or a matchday could end before the outage is added to it
    due = League.objects.filter(due_at__lte=site_time.now()).select_related("club")
    for league in due.order_by("due_at", "pk")[:50]:
        claim = League.objects.filter(pk=league.pk, due_at=league.due_at)
        try:
            if claim.update(due_at=site_time.now() + POSTPONE):
                advance(league)
        except OperationalError:
            raise  # the database's trouble, not this league's
        except Exception:
            logger.exception("League %d could not go on, and is left for later", league.pk)


def advance_if_small(league: League) -> None:
    """For a request that has made it due. A large one would hold a thread that moves need."""
    if len(league.roster()) <= MOST_IN_A_REQUEST and not sweeper.owes_time():
        advance(league)


def advance(league: League) -> None:
    """Do all that is due. Each step looks again under the club's lock, so none is done twice."""
    with suppress(Refused):  # the club is deleted, or a seat is in the way and it is tried again
        if (matchday := league.matchdays.open().first()) and _is_over(matchday):
            close(matchday)
        planning.plan(league)
        _begin_if_due(league)
        if matchday := league.matchdays.open().first():
            _deal(matchday)
            _remind_if_due(matchday)
        with changing(league.club):
            league.refresh_from_db()
            League.objects.running().filter(pk=league.pk).update(due_at=_next_look(league))


def unfinished(matchday: Matchday) -> list[Table]:
    seats = matchday.fixtures.filter(points=None).values("seat__match")
    return tables_of(Match.objects.filter(pk__in=seats, ended_at=None).order_by("pk"))


def close(matchday: Matchday) -> None:
    """Stand-ins finish what is left. The last matchday ends the league."""
    league = matchday.league
    for table in unfinished(matchday):
        expiry.run_out(table.match.code)  # matches are locked before their club
    with changing(league.club):
        if league.matchdays.open().filter(pk=matchday.pk).update(is_closed=True):
            # The site was down before it had dealt these, which is not their players' fault.
            matchday.fixtures.filter(seat=None, points=None).update(points=PAR)
            if not league.matchdays.to_come().exists():
                scoring.end(league)


def _is_over(matchday: Matchday) -> bool:
    if matchday.ends_at and site_time.now() >= matchday.ends_at:
        return True
    if not dealing.is_dealt(matchday):
        return False
    left = unfinished(matchday)
    # A game night does not wait for a table to which nobody came.
    is_awaited = any(seat.is_awaited for table in left for seat in table.people)
    has_results = matchday.fixtures.exclude(points=None).exists()
    return not left or (matchday.is_live and has_results and not is_awaited)


def _begin_if_due(league: League) -> None:
    with changing(league.club):
        league.refresh_from_db()
        rhythm, matchday = league.rhythm, league.matchdays.to_come().first()
        if not (rhythm and matchday) or site_time.now() < rhythm.start:
            return
        if league.matchdays.open().exists() or planning.is_stale(league):
            return
        if len(matchday.planned) < 2:
            scoring.end(league)
        else:
            dealing.begin(league, matchday, rhythm.start, rhythm.end)


def _deal(matchday: Matchday) -> None:
    """A transaction for each table, so that no move elsewhere waits for all of them."""
    club, tables = matchday.league.club, dealing.undealt(matchday)
    evening = Evening(club) if tables and matchday.is_live else None
    waiting = matchday.fixtures.filter(seat=None, points=None, matchday__is_closed=False)
    for dealt, fixtures in enumerate(tables.values()):
        if dealt:
            time.sleep(BETWEEN_TABLES)
        people = [each.player.member.user for each in fixtures]
        with transaction.atomic():
            if evening:
                one_table.lock_what_a_deal_clears(club, people)
            with changing(club, *people):
                if waiting.filter(pk__in=[each.pk for each in fixtures]).count() < len(fixtures):
                    continue
                if evening:
                    one_table.clear(club, evening.tables, people)
                dealing.deal_table(matchday, fixtures, evening.here if evening else ())


def _remind_if_due(matchday: Matchday) -> None:
    """Those who are still in the league, and whose match is not over."""
    if matchday.remind_at is None or site_time.now() < matchday.remind_at:
        return
    playing = matchday.fixtures.filter(points=None, player__is_in=True).values("seat")
    seats = Seat.objects.filter(pk__in=playing, status__in=Seat.HELD).select_related("match")
    matches = {seat.user_id: seat.match for seat in seats if seat.user_id}
    for user in outbox.reachable(list(matches)):
        dealing.tell(user, matchday, matches[user.pk], "matchday_ends")  # once a topic
    Matchday.objects.filter(pk=matchday.pk).update(remind_at=None)


def _next_look(league: League) -> datetime | None:
    matchday = league.matchdays.open().first()
    if planning.is_stale(league) or (
        matchday and (not dealing.is_dealt(matchday) or _is_over(matchday))
    ):
        return site_time.now()
    if matchday:
        return matchday.remind_at or matchday.ends_at
    return league.rhythm.start if league.rhythm else None
