"""A rematch. Pressing "Revenge" always leads to a hand: in the series' open match, or a new one."""

from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.actions import bench, latecomers, lobby, rounds, seating
from games.actions.change import changes_table
from games.actions.dispatch import Outcome
from games.actions.refusals import NotAllowed, Refused
from games.events import Events
from games.models import Match, Seat, Series
from games.records import Table

SETTINGS = ("kind", "length", "pace", "together", "talk")


def take_revenge(
    code: str,
    user: User,
    *,
    may_start: bool = True,
    in_lobby: bool = False,
    lets_bench_in: bool = False,
) -> Outcome:
    """The outcome is the new table's. With `in_lobby`, it waits for the host to start it."""
    old = Table.load(code)
    seat = old.row_of(user)
    if not (seat and seat.colour) or seat.was_removed or old.match.is_daily:
        raise NotAllowed(_("Only someone who played can take revenge."))
    if not (old.match.has_ended and old.match.has_begun) or seat.todo:
        raise Refused(_("Finish this match first."))
    series_id = old.match.series_id or _begin_series(code)
    with transaction.atomic():
        # Under this lock, so that two people who press at once land in one match.
        series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
        for match in series.matches.filter(ended_at=None).order_by("-series_number"):
            outcome = _join(match.code, user, seat.colour, stays_in_lobby=in_lobby)
            if outcome.table.seat_of(user) or _made_way(outcome.table, user):
                return outcome
        if not may_start:
            raise Refused(_("On this site, a player with an account starts the revenge."))
        series.length += 1
        series.save()
        in_lobby &= not old.match.is_solo
        return lobby.new_table(
            partial(_set_up, old=old, starter=user, in_lobby=in_lobby, with_bench=lets_bench_in),
            **{name: getattr(old.match, name) for name in SETTINGS},
            is_challenge=True,
            clock_waits=True,
            rematch_of=old.match,
            series=series,
            series_number=series.length,
        )


@transaction.atomic
def _begin_series(code: str) -> int:
    match = Match.objects.select_for_update(no_key=True).get(code=code)
    if match.series is None:
        match.series = Series.objects.create()
        match.save(update_fields=["series"])
    return match.series.pk


def _set_up(table: Table, old: Table, starter: User, in_lobby: bool, with_bench: bool) -> Events:
    removed = [seat.user_id for seat in old.seats + old.former if seat.was_removed]
    for user_id in {*removed, *old.match.bans.values_list("user", flat=True)} - {starter.pk}:
        table.match.bans.create(user_id=user_id)
    able = seating.still_active([starter, *old.company])
    able -= set(starter.refused_by.values_list("pk", flat=True))
    line_up = {
        seat.colour: seat.user if seat.user == starter or _is_asked(seat, able) else None
        for seat in old.seats
    }
    watchers = [place for place in old.bench if place.user_id in able and old.match.has_a_bench]
    queue = [place.user for place in watchers if place.next_since and with_bench]
    newcomers = dict(zip(_seats_for_the_bench(old, line_up), queue, strict=False))

    events: Events = []
    levels = {seat.colour: seat.level for seat in old.seats}
    for colour, user in (line_up | newcomers).items():
        if user is None:
            events += seating.add(table, colour=colour, level=levels[colour] or seating.STAND_IN)
            continue
        has_agreed = user == starter or colour in newcomers
        events += seating.add(
            table,
            user,
            colour=colour,
            invited_by=None if has_agreed else starter,
            came_from=old.match if in_lobby else None,
        )
    for place in watchers:
        if place.user not in newcomers.values():
            bench.add(table, place.user, place.next_since)
    for user in filter(None, map(line_up.get, newcomers)):
        bench.add(table, user, timezone.now())
    return events if in_lobby else events + seating.fill_with_bots(table) + rounds.begin(table)


def _is_asked(seat: Seat, able: set[int]) -> bool:
    return seat.is_held and seat.user_id in able


def _seats_for_the_bench(old: Table, line_up: dict[str, User | None]) -> list[str]:
    """Free seats, then those of bots, then those of whoever came last. The winner stays."""
    from_last = sorted(old.seats, key=lambda seat: -(seat.rank or 0))
    people = [seat.colour for seat in from_last if line_up[seat.colour]]
    bots = [seat.colour for seat in from_last if not line_up[seat.colour]]
    return [*old.free_colours, *bots, *people[:-1]]


def _made_way(table: Table, user: User) -> bool:
    """Whether they are on the bench of a full table, because it has let someone else in."""
    return table.is_forming and table.bench_place_of(user) is not None


@changes_table
def _join(table: Table, user: User, colour: str, *, stays_in_lobby: bool) -> Events:
    """It does nothing if the table has no place for them."""
    if table.match.has_ended:
        return []
    events: Events = []
    if not (table.row_of(user) or table.has_removed(user)):
        bots = {seat.colour: seat for seat in table.seats_to_ask_for if seat.is_bot}
        if colour in bots and not table.has_moved(bots[colour]):
            events += latecomers.take_over(table, bots[colour], user)
        elif table.is_forming and table.free_colours:
            wanted = colour if colour in table.free_colours else ""
            events += seating.add(table, user, colour=wanted)
        elif table.is_forming and bots:
            events += latecomers.take_over(table, bots.popitem()[1], user)
    if seat := table.seat_of(user):
        events += seating.note_move(table, seat)
        if table.match.in_lobby and not stays_in_lobby:
            events += rounds.begin(table)
    return events
