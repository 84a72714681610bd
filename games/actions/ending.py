"""How a match ends. For use under the match's lock."""

from django.utils import timezone

from games.events import Events, MatchFinished, MatchGivenUp
from games.models import Match, Seat
from games.records import Table
from games.rules import ranks, totals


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
    match.state = Match.State.CLOSED if match.in_lobby else Match.State.ABANDONED
    match.ended_at = timezone.now()
    match.save(update_fields=["state", "ended_at"])
    return [MatchGivenUp()]


def finish(table: Table) -> Events:
    match = table.match
    match.state, match.ended_at = Match.State.FINISHED, timezone.now()
    match.save(update_fields=["state", "ended_at"])
    results = [record.result for record in table.rounds_up_to(match.length)]
    for seat, score in zip(table.seats, totals(results, len(table.seats)), strict=True):
        seat.score = score
    # Leaving is last place, whatever the bot went on to score.
    places = ranks([-1 if seat.has_left else seat.score or 0 for seat in table.seats])
    played = [seat for seat in table.former if seat.has_left] + table.seats
    for seat in played:
        seat.rank = len(table.seats) if seat.has_left else places[table.seats.index(seat)]
    Seat.objects.bulk_update(played, ["score", "rank"])
    return [MatchFinished()]
