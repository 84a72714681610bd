"""Getting a club's members to a table."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils.functional import lazystr
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.notifications import outbox
from games import site_time
from games.clubs import presence, rules
from games.clubs.actions import one_table
from games.clubs.actions.members import changing, member_of
from games.clubs.evening import Evening, is_gathering, open_or_recent
from games.clubs.models import Club
from games.models import Match, Pace, Seat
from games.rules import USUAL
from games.seeded_random import seeded_random
from games.table.actions import lobby, rounds, seating
from games.table.actions.refusals import Refused
from games.table.events import Events
from games.table.records import Table

LENGTH = 10
CALLS = limits.OneAtATime("call", timedelta(hours=6), "")  # of one member, by one club
CALL_LASTS = timedelta(hours=3)  # a phone that comes on later has missed the evening


class NotYet(Refused):
    """A deal has to wait for a table. The club's page says so, for as long as it is true."""


def start(club: Club, user: User) -> Match:
    """Open a lobby, unless the user has a table already or someone waits in a lobby with room."""
    tried: set[Match] = set()
    while True:
        with changing(club, user):
            member_of(club, user)
            evening = Evening(club)
            if own := evening.table_of(user.pk):
                return own.match
            attended = (t.match for t in evening.free_seats_for(user.pk) if evening.is_attended(t))
            waiting = next((m for m in attended if m.in_lobby and m not in tried), None)
            if waiting is None:
                _require_room(evening, 1)
                return _open_table(club, [user], LENGTH, is_dealt=False)
        tried.add(waiting)
        with suppress(Refused):  # it has just filled or closed
            return lobby.join(waiting.code, user).table.match  # never locked after its club


def take_a_seat(club: Club, user: User) -> Match | None:
    """The user's table, or else the first that has a seat for them."""
    member_of(club, user)
    evening = Evening(club)
    if own := evening.table_of(user.pk):
        return own.match
    for table in evening.free_seats_for(user.pk):
        with suppress(Refused):  # someone else was quicker
            return lobby.join(table.match.code, user).table.match
    return None


@transaction.atomic
def deal(club: Club, user: User, length: int | None = None, together: bool | None = None) -> Match:
    """Seat all who are here and not playing. Returns the table of whoever pressed.

    Without a length it is a mix: it keeps the settings, and waits for the last deal's tables.
    """
    present = User.objects.in_bulk([user.pk, *Evening(club).here])
    one_table.lock_what_a_deal_clears(club, present.values())
    with changing(club, *present.values()):
        presence.renew([member_of(club, user).pk])
        club.refresh_from_db()
        evening = Evening(club)
        if (own := evening.table_of(user.pk)) and not is_gathering(own):
            return own.match  # they are playing, or someone else has pressed too
        people = [present[pk] for pk in sorted(evening.free) if pk in present]
        _require_a_deal(evening, len(people), is_mix=not length)
        if user not in people:
            raise Refused(_("Finish your match first."))
        if length:
            club.length, club.together = length, bool(together)
        club.pace = Pace.LIVE_90 if club.pace >= Pace.ONE_DAY else club.pace
        club.save(update_fields=["length", "together", "pace"])
        one_table.clear(club, evening.tables, people)
        matches: dict[int, Match] = {}
        for table in _seating_plan(club, [person.pk for person in people]):
            match = _open_table(club, [present[pk] for pk in table], club.length, is_dealt=True)
            matches |= dict.fromkeys(table, match)
        return matches[user.pk]


def _require_a_deal(evening: Evening, people: int, *, is_mix: bool) -> None:
    if evening.is_someone_turning_over or (is_mix and evening.is_a_dealt_table_playing):
        raise NotYet
    # Those who are left of a deal play on together, even if one table now holds them.
    goes_on = is_mix and open_or_recent(club=evening.club).filter(is_dealt=True).exists()
    if goes_on and people < USUAL.fewest_seats:
        raise NotYet
    if people <= USUAL.most_seats and not goes_on:
        raise Refused(_("Several tables need seven people. Start a match instead."))
    _require_room(evening, rules.table_count(people))


@transaction.atomic
def call(club: Club, user: User) -> int:
    """Notify the members who are not here, and return how many were reached."""
    member_of(club, user)
    absent = club.members.current().exclude(user__in=[user.pk, *Evening(club).here])
    context, called = {"sender": lazystr(user), "club": club.name}, 0
    until = site_time.now() + CALL_LASTS
    for member in absent.exclude(user__refuses=user).select_related("user"):
        if outbox.reaches(member.user) and not CALLS.is_taken(member.pk):
            CALLS.take(member.pk)
            topic, path = f"call:{secrets.token_hex(8)}", club.get_absolute_url()
            outbox.notify(
                member.user,
                topic,
                "mail/call.txt",
                context,
                path=path,
                names=user,
                until=until,
                is_urgent=True,
            )
            called += 1
    return called


def _seating_plan(club: Club, people: list[int]) -> list[list[int]]:
    """Tables at which few meet who have played together tonight."""
    earlier: dict[int, list[int]] = {}
    seats = Seat.objects.filter(match__in=open_or_recent(club=club).values("match"))
    for match, person in seats.filter(user__in=people).values_list("match", "user"):
        earlier.setdefault(match, []).append(person)
    return rules.tables(people, earlier.values(), seeded_random(club.code, "mix", sorted(earlier)))


def _open_table(club: Club, people: list[User], length: int, *, is_dealt: bool) -> Match:
    def set_up(table: Table) -> Events:
        club.matches.create(match=table.match, is_dealt=is_dealt)
        events = [event for person in people for event in seating.add(table, person)]
        return events + rounds.begin(table) if is_dealt else events

    settings = {"length": length, "pace": club.pace, "together": club.together, "talk": club.talk}
    return lobby.new_table(set_up, **settings).table.match


def _require_room(evening: Evening, tables: int) -> None:
    if not evening.has_room(tables):
        message = _("This club has %(most)d matches running. Finish one.")
        raise Refused(message % {"most": len(evening.tables)})
