"""Who is at the club now: on its page, or at one of its tables."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.actions.away import AWAY_AFTER
from games.clubs.models import Club, ClubMatch, Member
from games.live import broadcast
from games.models import Seat

EVENING = timedelta(hours=12)
NOTE_EVERY = timedelta(seconds=15)


@dataclass(frozen=True)
class Present:
    on_the_page: set[int]  # ids of users, like the rest
    at_standings: dict[int, int]  # with the match that they are looking at
    playing: dict[int, int]  # or still turning over the cards of a match that has ended

    @property
    def everyone(self) -> set[int]:
        return {*self.on_the_page, *self.at_standings, *self.playing}

    @property
    def free(self) -> set[int]:
        return self.everyone - self.playing.keys()


def group(club_id: int) -> str:
    return f"club.{club_id}"


def announce(club_id: int) -> None:
    broadcast.fetch_after_commit(group(club_id))


def tonights_matches(club: Club) -> QuerySet[ClubMatch]:
    """With those that are still running, however old."""
    of_late = Q(club=club, ended_at__gt=timezone.now() - EVENING)
    return ClubMatch.objects.filter(of_late | Q(club=club, ended_at=None))


def present(club: Club) -> Present:
    lately = timezone.now() - AWAY_AFTER
    members = dict(club.members.current().values_list("user", "seen_at"))
    seats = Seat.objects.filter(
        match__in=tonights_matches(club).values("match"), seen_at__gt=lately
    )
    found = Present({user for user, seen in members.items() if seen and seen > lately}, {}, {})
    for user, match, ended, todo in seats.order_by("seen_at").values_list(
        "user", "match", "match__ended_at", "todo"
    ):
        if user in members:
            is_through = ended and todo != Seat.Todo.MOVE
            (found.at_standings if is_through else found.playing)[user] = match
    return found


def arrive(member: Member) -> None:
    now, last = timezone.now(), member.seen_at
    if last is None or now - last > NOTE_EVERY:
        Member.objects.filter(pk=member.pk).update(seen_at=now)
        member.seen_at = now
    if last is None or now - last > AWAY_AFTER:
        announce(member.club_id)


def depart(member: Member) -> None:
    Member.objects.filter(pk=member.pk).update(seen_at=None)
    announce(member.club_id)
