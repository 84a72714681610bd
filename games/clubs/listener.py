"""Keeps a club in step with its matches, in their own transactions."""

from collections.abc import Iterator

from django.db.models import Max

from games.clubs import presence, rules
from games.clubs.models import Club, ClubMatch, Member, Moment, Result, Season, Standing
from games.events import (
    Events,
    MatchCreated,
    MatchFinished,
    MatchGivenUp,
    SeatsChanged,
    SettingsChanged,
    any_of,
)
from games.models import Seat
from games.records import Table


def listen(table: Table, events: Events) -> None:
    if not any_of(events, SeatsChanged, SettingsChanged, MatchFinished, MatchGivenUp):
        return
    match = table.match
    if any_of(events, MatchCreated) and match.series_id:
        _keep_in_its_club(table)
    own = ClubMatch.objects.filter(match=match)
    club_id = None if match.is_solo else own.values_list("club", flat=True).first()
    if club_id is None:
        return
    club = Club.objects.filter(pk=club_id)
    if any_of(events, SettingsChanged) and not match.has_ended and _is_a_members(table, club_id):
        club.update(length=match.length, pace=match.pace, together=match.together, talk=match.talk)
    # The lock first, or this could deadlock with the club's deletion.
    if any_of(events, MatchFinished, MatchGivenUp) and club.select_for_update(no_key=True).exists():
        own.update(ended_at=match.ended_at)
        if match.is_finished:
            _count(table, club_id)
    presence.announce(club_id)


def _keep_in_its_club(table: Table) -> None:
    """A revenge, if a member is at its table."""
    match = table.match
    earlier = ClubMatch.objects.filter(match__series=match.series_id)
    # Locked, so that the club is not deleted from under the new row.
    clubs = Club.objects.filter(pk__in=earlier.values("club")[:1])
    for club in clubs.select_for_update(no_key=True):
        # Someone who was removed must not bring matches to its page and television.
        host = table.host.user if table.host else None
        if (
            club.members.current().filter(user__in=table.company).exists()
            and not club.members.filter(user=host, status=Member.Status.REMOVED).exists()
            and club.matches.filter(ended_at=None).count() < Club.MOST_OPEN
        ):
            club.matches.create(match=match)


def _is_a_members(table: Table, club_id: int) -> bool:
    host = table.host.user if table.host else None
    return Member.objects.current().filter(club=club_id, user=host).exists()


def _count(table: Table, club_id: int) -> None:
    seats = {seat.user_id: seat for seat in table.former + table.seats if seat.user_id}
    members = Member.objects.filter(club=club_id, user__in=seats).current()
    played = {seats[member.user_id]: member for member in members}
    if len(played) < 2:
        return
    season = Season.objects.get(club=club_id, ended_at=None)
    for seat, member in played.items():
        rank, others = seat.rank or 0, [each.rank or 0 for each in table.seats if each is not seat]
        points = 0 if seat.has_left else rules.points(rank, others)
        Result.objects.create(
            club_id=club_id,
            season=season,
            match=table.match,
            member=member,
            rank=rank,
            points=points,
        )
        standing, _is_new = Standing.objects.get_or_create(season=season, member=member)
        standing.matches += 1
        standing.wins += rank == 1
        standing.points += points
        standing.save()
    moments = Moment.objects.filter(club=club_id)
    records = dict(moments.values_list("kind").annotate(Max("points")))
    for kind, seat, points in sorted(_feats(table), key=lambda feat: -feat[2]):
        if seat in played and not seat.has_left and points > records.get(kind, 0):
            records[kind] = points
            moments.create(
                club_id=club_id, match=table.match, member=played[seat], kind=kind, points=points
            )


def _feats(table: Table) -> Iterator[tuple[str, Seat, int]]:
    for record in table.rounds_up_to(table.match.length):
        for seat, points in zip(table.seats, record.result.points, strict=True):
            yield Moment.Kind.ROUND, seat, points
        for trick in record.result.tricks:
            if trick.set_aside and trick.winner is not None:
                yield Moment.Kind.POT, table.seats[trick.winner], trick.worth
    first, second, *_rest = sorted(table.seats, key=lambda seat: seat.rank or 0)
    yield Moment.Kind.WIN, first, (first.score or 0) - (second.score or 0)
