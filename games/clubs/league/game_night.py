"""Dealing the next matchday live, to those who have come together."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.clubs import presence
from games.clubs.actions.members import changing, member_of, organising
from games.clubs.evening import EVENING, Evening, is_gathering, is_tonights
from games.clubs.league import dealing, planning, timekeeping
from games.clubs.models import Club, League, Matchday
from games.rules.clock import Stopped
from games.table.actions.refusals import Refused
from games.table.records import Table


def obstacle(evening: Evening, users: Collection[int], current: Matchday | None) -> str:
    """Why the next matchday cannot be dealt to these users now, or nothing if it can."""
    playing = [
        table
        for table in evening.tables
        if is_tonights(table.match) and not (is_gathering(table) or _is_deserted(table))
    ]
    if current and (not current.is_live or any(table.match.ends_by for table in playing)):
        return _("Matchday %(number)d is still being played.") % {"number": current.number}
    # Or an organiser could deal when their rivals are asleep.
    if len(set(evening.here) & set(users)) < max(len(users) // 2 + 1, 2):
        return _("To deal it live, more than half of the league must be here.")
    if any(seat.user_id in users for table in playing for seat in table.people):
        return _("Someone is still playing at another of the club’s tables.")
    if evening.is_someone_turning_over:
        return _("Someone is still turning their cards over.")
    return ""


def _is_deserted(table: Table) -> bool:
    """A league's table that nobody plays at."""
    is_awaited = any(seat.is_awaited for seat in table.people)
    return bool(table.match.ends_by) and (table.match.clock == Stopped() or not is_awaited)


def deal(club: Club, user: User, number: int) -> None:
    """Deal matchday `number` if it is the next, so that a second tap does not deal another."""
    with organising(club, user):
        presence.renew([member_of(club, user).pk])
        league = club.leagues.running().first()
        if league is None or _next(league, number) is None:
            return
        current = league.matchdays.open().first()
        if reason := obstacle(Evening(club), league.roster().values(), current):
            raise Refused(reason)
    if current:
        timekeeping.close(current)
    planning.plan(league)
    with changing(club):
        league.refresh_from_db()
        if (matchday := _next(league, number)) is None:
            return
        if planning.is_stale(league) or league.matchdays.open().exists():
            raise Refused(_("The league was changing just then. Try again."))
        matchday.is_live, now = True, site_time.now()
        dealing.begin(league, matchday, now, now + EVENING)
        club.leagues.wake()
    timekeeping.advance_if_small(league)


def _next(league: League, number: int) -> Matchday | None:
    matchday = league.matchdays.to_come().first()
    return matchday if matchday and matchday.number == number else None
