"""Who is at the club, and what is being played."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.clubs import presence, rules
from games.clubs.models import Club, ClubMatch
from games.clubs.projections.scores import Scores
from games.models import Match, Seat
from games.projections.players import Player, players
from games.records import Table, read_rounds, tables_of

PODIUM_ON_TV = timedelta(seconds=30)


@dataclass(frozen=True)
class Running:
    match: Match
    players: list[Player]
    is_yours: bool
    has_free_seat: bool


@dataclass(frozen=True)
class Evening:
    here: list[User]
    absent: list[User]
    running: list[Running]
    tables: int  # into which those who are free would be dealt

    @property
    def offers_a_seat(self) -> bool:
        return any(each.has_free_seat for each in self.running)


def evening(club: Club, scores: Scores, viewer: User | None) -> Evening:
    present, people = presence.present(club), [member.user for member in scores.members]
    # That a match is over is news to someone who has not seen its end.
    listed = (
        club.matches.filter(ended_at=None)
        .values("match")
        .union(club.matches.filter(match__in=scores.unseen).values("match"))
    )
    tables = tables_of(
        Match.objects.filter(pk__in=[row["match"] for row in listed]).order_by("-pk")
    )
    read_rounds([table for table in tables if table.match.round_number == 1])
    count = rules.table_count(len(present.free))
    is_behind = any(table.match.has_ended for table in tables)
    return Evening(
        here=[user for user in people if user.pk in present.everyone],
        absent=[user for user in people if user.pk not in present.everyone],
        running=[_running(table, viewer) for table in tables],
        tables=count if count > 1 and not is_behind else 0,
    )


def _running(table: Table, viewer: User | None) -> Running:
    seat = table.seat_of(viewer)
    has_free_seat = table.is_forming and bool(table.free_colours) and not table.row_of(viewer)
    return Running(table.match, players(table, seat), seat is not None, has_free_seat)


def dealt_to(club: Club, user: User, since: datetime) -> Match | None:
    """The table that this member was dealt to while their page was open."""
    dealt = club.matches.filter(is_dealt=True, ended_at=None).values("match")
    return Match.objects.filter(pk__in=dealt, created_at__gt=since, seats__user=user).first()


def on_tv(club: Club) -> Match | None:
    """The oldest that anyone is at, so that the picture stays. A podium stays for a moment."""
    now = timezone.now()
    candidates = Q(club=club, ended_at=None) | Q(club=club, ended_at__gt=now - PODIUM_ON_TV)
    is_attended = Exists(Seat.objects.filter(match=OuterRef("pk"), seen_at__isnull=False))
    matches = Match.objects.filter(is_attended, pk__in=ClubMatch.objects.filter(candidates))
    shown = [match for match in matches.order_by("pk") if not match.was_given_up]
    for match in shown:
        if not (match.ended_at and shown[-1].created_at > match.ended_at):
            return match
    return None
