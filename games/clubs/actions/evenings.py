"""Getting a club's members to a table."""

import secrets
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import lazystr
from django.utils.translation import gettext as _

from accounts import limits
from accounts.models import User
from accounts.notifications import outbox
from games import chance
from games.actions import lobby, rounds, seating
from games.actions.refusals import Refused
from games.clubs import presence, rules
from games.clubs.actions.members import changing, member_of
from games.clubs.models import Club
from games.events import Events
from games.models import Match, Pace, Seat
from games.records import Table

LENGTH = 10
WAIT_FOR_THE_SLOWEST = timedelta(minutes=1)  # after a match's end; then a deal leaves them out
CALLS = limits.OneAtATime("call", timedelta(hours=6), "")  # of one member, by one club


def start(club: Club, user: User) -> Match:
    """If someone was quicker, and is waiting in a lobby, it is theirs."""
    with changing(club, user):
        member_of(club, user)
        lobbies = _open(club).filter(state=Match.State.LOBBY, seats__seen_at__isnull=False)
        waiting = lobbies.exclude(bans__user=user).order_by("-pk").first()
        if waiting is None or not _has_room(waiting, user):
            _require_room(club)
            set_up = partial(_set_up, club=club, people=[user], came_from={}, is_dealt=False)
            return lobby.new_table(set_up, **_settings(club) | {"length": LENGTH}).table.match
    return lobby.join(waiting.code, user).table.match  # a match is never locked after its club


def deal(club: Club, user: User, length: int | None = None, together: bool | None = None) -> Match:
    """Seat all who are here and not playing. Returns the table of whoever pressed."""
    everyone = User.objects.in_bulk(list(club.members.current().values_list("user", flat=True)))
    with changing(club, user, *everyone.values()):
        member_of(club, user)
        club.refresh_from_db()
        here = presence.present(club)
        dealt = _open(club).filter(pk__in=club.matches.filter(is_dealt=True, ended_at=None))
        if own := dealt.filter(pk=here.playing.get(user.pk, 0)).first():
            return own  # someone else has pressed too
        if dealt.filter(pk__in=here.playing.values()).exists():
            raise Refused(_("Another table is still playing. Mix again when it has finished."))
        just_ended = club.matches.filter(ended_at__gt=timezone.now() - WAIT_FOR_THE_SLOWEST)
        if just_ended.filter(pk__in=here.playing.values()).exists():
            raise Refused(_("Someone is still turning their cards over. Mix again in a moment."))
        people = {pk: everyone[pk] for pk in here.free & everyone.keys()} | {user.pk: user}
        if len(people) <= rules.MOST_SEATS:
            raise Refused(_("Several tables need seven people. Start a match instead."))
        _require_room(club)
        if length:
            club.length, club.together = length, bool(together)
        club.pace = Pace.LIVE_90 if club.pace >= Pace.ONE_DAY else club.pace
        club.save(update_fields=["length", "together", "pace"])
        came_from = Match.objects.in_bulk(here.at_standings.values())
        origins = {person: came_from[match] for person, match in here.at_standings.items()}
        matches: dict[int, Match] = {}
        for table in _mixed(club, sorted(people)):
            seated = [people[person] for person in table]
            set_up = partial(_set_up, club=club, people=seated, came_from=origins, is_dealt=True)
            matches |= dict.fromkeys(table, lobby.new_table(set_up, **_settings(club)).table.match)
        return matches[user.pk]


@transaction.atomic
def call(club: Club, user: User) -> int:
    """Tell those who are not here. Returns how many it reached."""
    member_of(club, user)
    absent = club.members.current().exclude(user__in=presence.present(club).everyone | {user.pk})
    context, called = {"sender": lazystr(user), "club": club.name}, 0
    for member in absent.exclude(user__refuses=user).select_related("user"):
        if outbox.reaches(member.user) and not CALLS.is_taken(member.pk):
            CALLS.take(member.pk)
            topic, path = f"call:{secrets.token_hex(8)}", club.get_absolute_url()
            outbox.notify(member.user, topic, "mail/call.txt", context, path=path, names=user)
            called += 1
    return called


def _mixed(club: Club, people: list[int]) -> list[list[int]]:
    earlier: dict[int, list[int]] = {}
    seats = Seat.objects.filter(match__in=presence.tonights_matches(club).values("match"))
    for match, person in seats.filter(user__in=people).values_list("match", "user"):
        earlier.setdefault(match, []).append(person)
    return rules.tables(people, earlier.values(), chance.source(club.code, "mix", sorted(earlier)))


def _set_up(
    table: Table, club: Club, people: list[User], came_from: dict[int, Match], is_dealt: bool
) -> Events:
    club.matches.create(match=table.match, is_dealt=is_dealt)
    events: Events = []
    for person in people:
        events += seating.add(table, person, came_from=came_from.get(person.pk))
    return events + rounds.begin(table) if is_dealt else events


def _settings(club: Club) -> dict[str, object]:
    return {name: getattr(club, name) for name in ("length", "pace", "together", "talk")}


def _open(club: Club) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=club.matches.filter(ended_at=None))


def _has_room(match: Match, user: User) -> bool:
    table = Table.load(match.code)
    return bool(table.free_colours or table.seat_of(user))


def _require_room(club: Club) -> None:
    if club.matches.filter(ended_at=None).count() >= Club.MOST_OPEN:
        raise Refused(
            _("This club has %(most)d matches running. Finish one.") % {"most": Club.MOST_OPEN}
        )
