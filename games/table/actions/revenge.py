"""A rematch. Pressing "Revenge" leads to the series' open match, or else to a new one."""

from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Invitation, Match, Seat, Series, State
from games.rules.clock import Waiting
from games.table.actions import clock, duel, line_up, lobby, rounds, seating
from games.table.actions.change import changes_table
from games.table.actions.dispatch import Outcome
from games.table.actions.refusals import NotAllowed, Refused
from games.table.actions.transfer import Reason, transfer_seat
from games.table.events import Events
from games.table.records import Table, asking

# Not `has_host`: a revenge is a player's own challenge, even of a match that the site dealt.
SETTINGS = (
    "kind",
    "length",
    "pace",
    "together",
    "talk",
    "for_fun",
    "among_strangers",
    "house_rules",
)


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
    if not (seat and seat.may_take_revenge) or old.match.is_daily:
        raise NotAllowed(_("Only someone who played can take revenge."))
    if not (old.match.has_ended and old.match.has_begun) or seat.todo:
        raise Refused(_("Finish this match first."))
    series_id = old.match.series_id or _begin_series(code)
    with transaction.atomic():
        # Under this lock, so that two people who press at once land in one match.
        series = Series.objects.select_for_update(no_key=True).get(pk=series_id)
        running = list(series.matches.filter(ended_at=None).order_by("-series_number"))
        # Whoever cannot join the series gets a match outside it, which no TV or club follows.
        is_taken = bool(running) or _has_removed(series, user)
        offshoots = old.match.revenges.filter(ended_at=None).exclude(series=series).order_by("-pk")
        for match in [*running, *offshoots] if is_taken else []:
            outcome = _join(match.code, user, seat.colour, stays_in_lobby=in_lobby)
            if outcome.table.is_in_company(user):
                return outcome
        if not may_start:
            raise Refused(_("On this site, a player with an account starts the revenge."))
        in_lobby &= not old.match.is_solo
        set_up = partial(
            line_up.carry_over, old=old, starter=user, in_lobby=in_lobby, with_bench=lets_bench_in
        )
        return lobby.new_table(
            set_up,
            **{name: getattr(old.match, name) for name in SETTINGS},
            clock=Waiting(),
            rematch_of=old.match,
            **{} if is_taken else _next_of(series),
        )


@transaction.atomic
def _begin_series(code: str) -> int:
    match = Match.objects.select_for_update(no_key=True).get(code=code)
    if match.series is None:
        match.series = Series.objects.create()
        match.save(update_fields=["series"])
    return match.series.pk


def _has_removed(series: Series, user: User) -> bool:
    played = series.matches.exclude(state=State.CLOSED)
    return Table.load(played.latest("series_number").code).has_removed(user)


def _next_of(series: Series) -> dict[str, object]:
    series.length += 1
    series.save()
    return {"series": series, "series_number": series.length}


@changes_table
def _join(table: Table, user: User, colour: str, *, stays_in_lobby: bool) -> Events:
    """It does nothing if the table has no place for them."""
    if table.match.has_ended:
        return []
    events: Events = []
    if not (table.row_of(user) or table.has_removed(user) or seating.meets_a_refusal(table, user)):
        bots = {seat.colour: seat for seat in asking.seats_to_ask_for(table) if seat.is_bot}
        if table.match.in_lobby and not table.free_seats:
            events += _send_a_bot_away(table)
        if colour in bots and not table.has_moved(bots[colour]):
            events += _take_over(table, bots[colour], user)
        elif table.match.is_forming and table.free_seats:
            wanted = colour if colour in table.free_colours else ""
            events += seating.add(table, user, colour=wanted)
        elif table.match.is_forming and bots:
            events += _take_over(table, bots.popitem()[1], user)
    if seat := table.seat_of(user):
        events += seating.note_move(table, seat)
        if table.match.in_lobby and seat is table.host and not stays_in_lobby:
            before = table.match.rematch_of
            if table.could_duel and before and Table.load(before.code).is_duel:
                events += duel.switch(table, on=True)
            events += rounds.begin(table)
    return events


def _take_over(table: Table, seat: Seat, user: User) -> Events:
    events = transfer_seat(table, seat, to=user, reason=Reason.TAKEN_OVER)
    clock.note_acceptance(table, seat)
    return events


def _send_a_bot_away(table: Table) -> Events:
    bots = [seat for seat in table.seats if seat.is_bot]
    return seating.vacate(table, bots[-1], Invitation.Answer.WITHDRAWN) if bots else []
