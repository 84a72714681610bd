"""Nobody sits at two of a club's tables in one evening."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from games.clubs.evening import is_gathering, is_tonights, open_or_recent
from games.clubs.models import Club, ClubMatch
from games.models import BenchPlace, Invitation, Match, Seat, State
from games.table.actions import seating
from games.table.actions.change import changes_table
from games.table.actions.refusals import Refused, SeatedElsewhere
from games.table.events import Events, SeatsChanged
from games.table.records import Table


def enforce(table: Table, club_id: int, newcomers: Collection[User]) -> None:
    """People who have just sat down leave any lobby that they wait in, or raise Refused."""
    seating.still_active(newcomers)  # locked, so that of two seats taken at once one sees the other
    for user, other in other_seats(table.match, club_id, newcomers):
        left = _stand_up_without_waiting(other.match.code, [user]) if is_gathering(other) else other
        if left.seat_of(user) and not left.match.has_ended:
            raise SeatedElsewhere(user, left.match)


def other_seats(match: Match, club_id: int, people: Collection[User]) -> list[tuple[User, Table]]:
    """Where else these people sit at the club tonight, unless this match is played over days.

    One that was left lying is no exception, since sitting down there makes it tonight's again.
    """
    if match.is_slow and not match.in_lobby:
        return []
    others = ClubMatch.objects.filter(club=club_id, ended_at=None).exclude(match=match)
    seats = Seat.objects.filter(
        user__in=people, match__in=others.values("match"), status__in=Seat.HELD, invitation=None
    )
    return [
        (seat.user, Table.load(seat.match.code))
        for seat in seats.select_related("match", "user")
        if seat.user and is_tonights(seat.match)
    ]


def lock_what_a_deal_clears(club: Club, people: Collection[User]) -> None:
    """Matches are locked before users and clubs, so this comes first in a deal."""
    gathering = Q(
        pk__in=club.matches.filter(ended_at=None), state__in=[State.LOBBY, State.CHALLENGE]
    )
    matches = Match.objects.filter(gathering | Q(pk__in=_benches(club, people)))
    list(matches.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def clear(club: Club, tables: Collection[Table], people: Collection[User]) -> None:
    """Take these people out of the club's lobbies and waiting revenges, and off its benches."""
    codes = set(Match.objects.filter(pk__in=_benches(club, people)).values_list("code", flat=True))
    for table in tables:
        if is_tonights(table.match) and is_gathering(table) and any(map(table.seat_of, people)):
            codes.add(table.match.code)
    for code in sorted(codes):
        _stand_up_without_waiting(code, people)


def _benches(club: Club, people: Collection[User]) -> list[int]:
    tonight = open_or_recent(club=club).values("match")
    places = BenchPlace.objects.filter(match__in=tonight, user__in=people)
    return list(places.values_list("match", flat=True))


def _stand_up_without_waiting(code: str, people: Collection[User]) -> Table:
    # Their users are locked already, so waiting for the match could deadlock.
    if not Match.objects.filter(code=code).select_for_update(no_key=True, skip_locked=True):
        raise Refused(_("Another of the club’s tables was changing just then. Try again."))
    return _stand_up(code, people).table


@changes_table
def _stand_up(table: Table, people: Collection[User]) -> Events:
    """All in one action: a revenge that lost its invitees first would begin for the rest."""
    events: Events = [SeatsChanged()]
    is_free_to_leave = is_gathering(table)
    for user in people:
        seating.leave_bench(table, user)
        if is_free_to_leave and (seat := table.seat_of(user)):
            events += seating.vacate(table, seat, Invitation.Answer.WITHDRAWN)
    return events
