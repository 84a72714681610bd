"""Finding a table, sitting down at one from the list, and opening a lobby to it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import limits
from accounts.models import User
from games.models import Invitation, Match, Pace, Seat, State
from games.open_tables import projections, walk_outs
from games.open_tables.models import Queue
from games.table.actions import gathering, lobby, rounds, seating
from games.table.actions.change import changes_table
from games.table.actions.dispatch import Outcome
from games.table.actions.refusals import NotAllowed, Refused, host_seat, require_lobby
from games.table.events import Events, ListingChanged
from games.table.projections.inbox import live_open_table
from games.table.records import Table

LIVE = {"length": 10, "pace": Pace.LIVE_60}
SLOW = {"length": 5, "pace": Pace.ONE_DAY}
MOST_TRIED = 20  # tables, before a new one is opened
GONE = gettext_lazy("That table has just started, filled up or closed. Try another.")


def find(user: User, *, is_slow: bool = False) -> Match:
    """Seat the user where most people wait, or else at a new table. Twice leads to the same."""
    settings = SLOW if is_slow else LIVE
    with _in_turn():
        if own := _own_table(user, is_slow=is_slow):
            return own
        _require_admission(user)
        dealt = projections.listed().filter(has_host=False, pace=settings["pace"])
        for match in dealt.order_by("-present", "-taken", "pk")[:MOST_TRIED]:
            with suppress(Refused):
                return _sit_down(match.code, user).table.match

        def set_up(table: Table) -> Events:
            events = seating.add(table, user)
            return events + (rounds.begin_challenge(table) if is_slow else [])

        return lobby.new_table(
            set_up, has_host=False, among_strangers=True, is_listed=True, **settings
        ).table.match


def join(user: User, match: Match) -> Match:
    """For a live table, they give up their seat at another that has yet to start."""
    with _in_turn():
        if match.seats.held_by(user).exists():
            return match
        own = None if match.is_slow else _own_table(user, is_slow=False)
        if own and not own.in_lobby:
            return own
        _require_admission(user)
        if own and not _get_up(own.code, user).events:
            return own  # it has just started
        return _sit_down(match.code, user).table.match


def open_lobby(code: str, user: User) -> Outcome:
    """A host has one lobby on the list: the one that they opened to it last."""
    outcome = _set_listed(code, user, is_listed=True)
    others = Match.objects.filter(is_listed=True, has_host=True, seats__user=user)
    for other in others.exclude(code=code).values_list("code", flat=True):
        with suppress(Refused):  # it is someone else's
            close_lobby(other, user)
    return outcome


def close_lobby(code: str, user: User) -> Outcome:
    return _set_listed(code, user, is_listed=False)


@contextmanager
def _in_turn() -> Iterator[None]:
    with transaction.atomic():
        Queue.objects.select_for_update().get_or_create(pk=1)
        yield


def _own_table(user: User, *, is_slow: bool) -> Match | None:
    """Nobody waits at two tables of a kind, or plays live at one and waits at another."""
    unfinished = user.seats.filter(todo__in=[Seat.Todo.MOVE, Seat.Todo.WAIT])
    ids = unfinished.values_list("match", flat=True)
    if is_slow:
        found = Match.objects.filter(pk__in=ids, among_strangers=True, has_host=False)
        return found.filter(state=State.CHALLENGE).first()
    return live_open_table(ids)


def _require_admission(user: User) -> None:
    walk_outs.require_no_wait(user)
    limits.OPEN_SEATS.spend(user.pk)


@changes_table
def _sit_down(table: Table, user: User) -> Events:
    match = table.match
    events = gathering.make_room(table) if match.waits_for_strangers else []
    if not (match.is_listed and table.free_seats):
        raise Refused(GONE)
    match.among_strangers = True
    match.save(update_fields=["among_strangers"])
    events += seating.add(table, user)
    return events + seating.note_move(table, table.seats[-1])


@changes_table
def _get_up(table: Table, user: User) -> Events:
    seat, may_go = table.seat_of(user), table.match.in_lobby
    return seating.vacate(table, seat, Invitation.Answer.DECLINED) if may_go and seat else []


@changes_table
def _set_listed(table: Table, user: User, *, is_listed: bool) -> Events:
    if host_seat(table, user) is not table.opener:
        raise NotAllowed(_("Only whoever opened this table can decide that."))
    require_lobby(table)
    table.match.is_listed = is_listed
    table.match.save(update_fields=["is_listed"])
    return [ListingChanged()]
