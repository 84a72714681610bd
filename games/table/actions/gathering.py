"""How strangers' tables get going with no host to start them. For use under the match's lock.

A live one is a lobby, whose clock is its countdown. A slow one is a challenge from the start, so
whoever sits down can sort.
"""

from datetime import timedelta

from games import site_time
from games.models import Invitation, Seat
from games.rules import USUAL
from games.rules.clock import NoClock, Running
from games.table.actions import clock, rounds, seating
from games.table.events import Events
from games.table.records import Table

COUNTDOWN = timedelta(seconds=20)


def move_on(table: Table) -> Events:
    if not table.match.waits_for_strangers:
        return []
    events = _unseat(table, _lapsed(table)) + _unseat(table, _refusing(table))
    if table.match.in_lobby:
        return events + _count_down(table)
    comes_at = clock.bot_comes_at(table)
    is_due = comes_at is not None and comes_at <= site_time.now()
    return events + (seating.fill_with_bots(table) if is_due else [])


def make_room(table: Table) -> Events:
    """Someone who is here comes before someone who has gone."""
    return [] if table.free_seats else _unseat(table, table.unattended[:1])


def _count_down(table: Table) -> Events:
    here, now, deadline = table.present, site_time.now(), table.match.deadline
    if len(here) < USUAL.fewest_seats:
        want_a_bot = len(here) > 1 and all(seat.ready_at for seat in here)
        return _start(table) if want_a_bot else clock.put(table, NoClock())
    if len(here) == USUAL.most_seats or (deadline and deadline <= now):
        return _start(table)
    return [] if deadline else clock.put(table, Running(now + COUNTDOWN))


def _start(table: Table) -> Events:
    events = _unseat(table, table.unattended) + clock.put(table, NoClock())
    return events + seating.fill_with_bots(table) + rounds.begin(table)


def _lapsed(table: Table) -> list[Seat]:
    return [seat for seat in table.unattended if clock.seat_kept_until(seat) <= site_time.now()]


def _refusing(table: Table) -> list[Seat]:
    """Whoever refuses a neighbour is the one to get up, or refusing would be a way to remove."""
    refusers = {refuser for refuser, _refused in seating.refusals_among(table.player_ids)}
    return [seat for seat in table.people if seat.user_id in refusers]


def _unseat(table: Table, seats: list[Seat]) -> Events:
    return [e for seat in seats for e in seating.vacate(table, seat, Invitation.Answer.LAPSED)]
