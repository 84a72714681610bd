"""The clubs' answers to `games.table.venue`."""

from datetime import datetime, timedelta
from urllib.parse import urljoin

from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from accounts import addresses
from accounts.guests import current_user
from accounts.models import User
from games.clubs import presence
from games.clubs.actions import one_table
from games.clubs.evening import is_gathering, is_tonights, open_or_recent
from games.clubs.models import Club, ClubMatch, League, Matchday, Member
from games.models import Match, Seat
from games.table.venue import Venue
from games.table.views.starting import may_host


def venue_of(request: HttpRequest, match: Match) -> Venue | None:
    user = current_user(request)
    if user is None or match.is_solo:
        return None
    own_clubs = user.memberships.filter(status=Member.Status.IN).values("club")
    played = ClubMatch.objects.filter(match=match, club__in=own_clubs).select_related("club")
    if found := played.first():
        may_mix = found.is_dealt and is_tonights(match) and may_host(request)
        return links_to(addresses.shared_url(request, "/"), found.club, may_mix=may_mix)
    return None


def links_to(site: str, club: Club, *, may_mix: bool = False) -> Venue:
    return Venue(
        code=club.code,
        url=club.get_absolute_url(),
        tv_url=reverse("club_tv", args=[club.code]),
        seat_link=urljoin(site, reverse("club_seat", args=[club.code])),
        mix_url=reverse("club_deal", args=[club.code]) if may_mix else "",
    )


def note_watcher(code: str, user: User) -> bool:
    club = open_or_recent(match__code=code).values("club")
    if member := user.memberships.filter(club__in=club, status=Member.Status.IN).first():
        presence.arrive(member)
    return member is not None


def seated_elsewhere(match: Match, user: User) -> Match | None:
    club_id = ClubMatch.objects.filter(match=match).values_list("club", flat=True).first()
    others = one_table.other_seats(match, club_id, [user]) if club_id else []
    return next((table.match for _user, table in others if not is_gathering(table)), None)


def dealt_away(match: Match, user: User, since: datetime | None) -> Match | None:
    """A lobby that the deal has closed leads on even after a reload: it has nothing to show."""
    if match.was_given_up and not match.has_begun:
        since = match.created_at
    if since is None or match.is_solo:
        return None
    club = ClubMatch.objects.filter(match=match).values("club")
    return dealt_to(ClubMatch.objects.filter(club__in=club).exclude(match=match), user, since)


def give_time_back(lost: timedelta) -> None:
    """The next matchday keeps its own end, and so is shorter."""
    Matchday.objects.open().update(ends_at=F("ends_at") + lost, remind_at=F("remind_at") + lost)
    League.objects.wake()


def dealt_to(matches: QuerySet[ClubMatch], user: User, since: datetime) -> Match | None:
    """The one of these matches to which the user has been dealt, and at which they still sit."""
    dealt = matches.filter(is_dealt=True, ended_at=None, match__created_at__gte=since)
    seats = user.seats.filter(match__in=dealt.values("match"), status__in=Seat.HELD)
    seat = seats.select_related("match").first()
    return seat.match if seat else None
