"""How a match ends. For use under the match's lock."""

from django.utils import timezone

from games.actions import seating
from games.events import Events, MatchFinished, MatchGivenUp
from games.models import Invitation, Match, Seat
from games.records import Table
from games.rules import ranks


def end_if_due(table: Table) -> Events:
    if table.match.has_ended:
        return []
    if table.host is None:
        return give_up(table)
    # Not sooner: a finished match shows in profiles, which would spoil the last round.
    return finish(table) if any(map(table.has_seen_the_end, table.people)) else []


def give_up(table: Table) -> Events:
    match = table.match
    if table.is_played_out:
        return finish(table)
    never_began = match.in_lobby or (match.is_challenge and table.is_forming)
    match.state = Match.State.CLOSED if never_began else Match.State.ABANDONED
    match.ended_at = timezone.now()
    match.save(update_fields=["state", "ended_at"])
    events: Events = [MatchGivenUp()]
    for seat in table.invited:
        events += seating.vacate(table, seat, Invitation.Answer.WITHDRAWN)
    return events


def finish(table: Table) -> Events:
    match = table.match
    match.state, match.ended_at = Match.State.FINISHED, timezone.now()
    match.save(update_fields=["state", "ended_at"])
    if match.is_solo:
        return [MatchFinished()]
    by_round = [record.result.points for record in table.rounds_up_to(match.length)]
    for seat, *points in zip(table.seats, *by_round, strict=True):
        seat.score, seat.points = sum(points), points
    # Leaving is last place, whatever the bot went on to score.
    places = ranks([-1 if seat.has_left else seat.score or 0 for seat in table.seats])
    played = [seat for seat in table.former if seat.has_left] + table.seats
    for seat in played:
        seat.rank = len(table.seats) if seat.has_left else places[table.seats.index(seat)]
    for seat in played:
        levels = {other.level for other in table.seats if other is not seat}
        seat.beat = levels.pop() if seat.is_held and seat.rank == len(levels) == 1 else ""
    Seat.objects.bulk_update(played, ["score", "points", "rank", "beat"])
    return [MatchFinished()]
