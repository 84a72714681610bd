"""Keeps a club in step with its matches, in their own transactions."""

from collections.abc import Iterator

from django.db.models import Max

from games.clubs import presence
from games.clubs.actions import one_table, scores
from games.clubs.league import scoring
from games.clubs.models import Club, ClubMatch, Entry, League, Member, Moment, Ruling, Season
from games.models import Seat
from games.rules.fair_play import Remark, Verdict
from games.table.events import (
    Events,
    InvitationAccepted,
    LastTrickTurned,
    LineUpSettled,
    MatchCreated,
    MatchFinished,
    MatchGivenUp,
    SeatsChanged,
    SeatTaken,
    SettingsChanged,
    any_of,
)
from games.table.records import Table


def listen(table: Table, events: Events) -> None:
    if not _shows_at_the_club(table, events):
        return
    match = table.match
    if any_of(events, MatchCreated) and match.series_id:
        _keep_in_its_club(table)
    own = ClubMatch.objects.filter(match=match)
    club_id = own.values_list("club", flat=True).first()
    if club_id is None:
        return
    taken = [event.seat for event in events if isinstance(event, SeatTaken | InvitationAccepted)]
    if newcomers := [seat.user for seat in taken if seat.user]:
        one_table.enforce(table, club_id, newcomers)
    club = Club.objects.filter(pk=club_id)
    if (
        any_of(events, SettingsChanged)
        and not match.has_ended
        and _is_hosted_by_a_member(table, club_id)
    ):
        club.update(length=match.length, pace=match.pace, together=match.together, talk=match.talk)
    # The lock first, or this could deadlock with the club's deletion.
    is_stored = any_of(events, LineUpSettled, MatchFinished, MatchGivenUp)
    if is_stored and club.select_for_update(no_key=True).exists():
        own.update(ended_at=match.ended_at)
        for event in events:
            if isinstance(event, LineUpSettled):
                _enter(table, club_id)
            elif isinstance(event, MatchFinished):
                _count(table, club_id, event.verdicts)
            if match.ends_by and isinstance(event, MatchFinished | MatchGivenUp):
                scoring.record(table, event.verdicts if isinstance(event, MatchFinished) else {})
                League.objects.filter(club=club_id).wake()
    presence.announce(club_id)


def _shows_at_the_club(table: Table, events: Events) -> bool:
    """No turn after the first round does, since its push could give a showdown away."""
    seats = any_of(events, SeatsChanged, InvitationAccepted, SettingsChanged, LineUpSettled)
    end = any_of(events, MatchFinished, MatchGivenUp, LastTrickTurned) and table.match.has_ended
    return (seats or end) and not table.match.is_solo


def _keep_in_its_club(table: Table) -> None:
    """Make a revenge a club match too, if a member is at its table."""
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
            and club.matches.of_evenings().filter(ended_at=None).count() < Club.MOST_OPEN
        ):
            club.matches.create(match=match)


def _is_hosted_by_a_member(table: Table, club_id: int) -> bool:
    host = table.host.user if table.host else None
    return Member.objects.current().filter(club=club_id, user=host).exists()


def _enter(table: Table, club_id: int) -> None:
    """So that nobody joins the club when they are ahead, or leaves it when they are behind."""
    began = {each.user_id: each for each in table.match.participations.all()}
    members = Member.objects.filter(club=club_id, user__in=began).current()
    Entry.objects.bulk_create(Entry(participation=began[m.user_id], member=m) for m in members)


def _entered(table: Table, club_id: int) -> dict[Member, int]:
    """With the id of each one's user at the table. A guest may have signed in, or come back.

    Two seats may have become one member's. Their own counts, so they cannot pick the better one.
    """
    entries = Entry.objects.filter(participation__match=table.match).order_by("-pk")
    users = {
        e.participation.user_id: e.member for e in entries.select_related("participation", "member")
    }
    own = {m: m.user_id for m in Member.objects.filter(club=club_id, user__in=users)}
    as_guests = {m: user for user, m in users.items() if m and user not in own.values()}
    return as_guests | own


def _count(table: Table, club_id: int, verdicts: dict[int, Verdict]) -> None:
    entered = _entered(table, club_id)
    played = {m: verdicts[user] for m, user in entered.items() if verdicts[user].rank}
    if len(played) < 2:
        return
    season = Season.objects.get(club=club_id, ended_at=None)
    for member, verdict in played.items():
        result = {"rank": verdict.rank, "points": verdict.share, "rounds": table.match.length}
        scores.add(
            season.results.create(club_id=club_id, match=table.match, member=member, **result)
        )
    # Nobody sets a record who left, was removed or removed someone: a bot played a part in it.
    may_set_one = {
        entered[member]: member
        for member, verdict in played.items()
        if verdict.remark in (Remark.NONE, Remark.GUEST)
    }
    moments = Moment.objects.filter(Ruling.spares_its_match(), club=club_id)
    records = dict(moments.values_list("kind").annotate(Max("points")))
    for kind, seat, points in sorted(_feats(table), key=lambda feat: -feat[2]):
        if (holder := may_set_one.get(seat.user_id or 0)) and points > records.get(kind, 0):
            records[kind] = points
            moments.create(
                club_id=club_id, match=table.match, member=holder, kind=kind, points=points
            )


def _feats(table: Table) -> Iterator[tuple[str, Seat, int]]:
    for record in table.rounds_up_to(table.match.length):
        for seat, points in zip(table.seats, record.result.points, strict=True):
            yield Moment.Kind.ROUND, seat, points
        for trick in record.result.tricks:
            if trick.offers_a_pot and trick.winner is not None:
                yield Moment.Kind.POT, table.seats[trick.winner], trick.worth
    first, second, *_rest = sorted(table.seats, key=lambda seat: seat.rank or 0)
    yield Moment.Kind.WIN, first, (first.score or 0) - (second.score or 0)
