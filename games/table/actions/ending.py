"""How a match ends. For use under the match's lock."""

from games.models import Invitation, Rating, Seat, State
from games.rules import fair_play
from games.rules.fair_play import Remark, Verdict
from games.rules.ratings import Skill
from games.table.actions import automatic, participations, seating
from games.table.events import Events, MatchFinished, MatchGivenUp
from games.table.records import Table

RESULT = ("score", "points", "rank", "counted_rank", "remark", "beat", "rating_change")


def end_if_due(table: Table) -> Events:
    if table.match.has_ended:
        return []
    if table.opener is None:
        return give_up(table)
    # Not sooner: a finished match shows in profiles, which would spoil the last round.
    return finish(table) if any(map(table.has_seen_the_end, table.people)) else []


def give_up(table: Table) -> Events:
    if table.is_played_out:
        return finish(table)
    # Or a host could remove whoever is ahead, and then let the match come to nothing.
    if participations.has_a_removal(table) and not table.match.ended_by_owner:
        return automatic.play_out(table) + finish(table)
    table.match.move_to(State.CLOSED if table.match.is_free_to_leave else State.ABANDONED)
    events: Events = [MatchGivenUp()]
    for seat in table.invited:
        events += seating.vacate(table, seat, Invitation.Answer.WITHDRAWN)
    return events


def finish(table: Table) -> Events:
    """Store the result, and what it counts as for each. It happens exactly once, ratings too."""
    match = table.match
    match.move_to(State.FINISHED)
    if match.is_solo:
        return [MatchFinished({})]
    by_round = [record.result.points for record in table.rounds_up_to(match.length)]
    totals = participations.standing(table)
    places = fair_play.places(totals)
    for seat, place, *points in zip(table.seats, places, *by_round, strict=True):
        seat.score, seat.points, seat.rank = sum(points), points, place
        seat.counted_rank = None if match.for_fun else place  # a bot's counts in its series

    parts = participations.parts(table)
    is_rated = match.ruleset.is_rated and not match.for_fun
    ratings = _lock_ratings(fair_play.rated(parts) if is_rated else [])
    verdicts = fair_play.verdicts(
        parts,
        totals,
        skills={user: Skill(rating.mu, rating.sigma) for user, rating in ratings.items()},
        rounds=match.length,
        for_fun=match.for_fun,
        is_rated=is_rated,
    )
    for seat in table.seats + table.former:
        if seat.user_id:
            verdict = verdicts.get(seat.user_id, Verdict(Remark.WENT_EARLY))
            _record(table, seat, verdict, ratings.get(seat.user_id))
    Seat.objects.bulk_update(table.seats + table.former, RESULT)
    Rating.objects.bulk_update(ratings.values(), ["mu", "sigma", "matches"])
    return [MatchFinished(verdicts)]


def _record(table: Table, seat: Seat, verdict: Verdict, rating: Rating | None) -> None:
    seat.counted_rank, seat.remark = verdict.rank, verdict.remark
    seat.rank = seat.rank or verdict.rank or len(table.seats)  # if someone else has their seat
    levels = {other.level for other in table.seats if other is not seat}
    has_won = seat.is_held and verdict.rank == 1
    seat.beat = levels.pop() if has_won and len(levels) == 1 else ""  # a person's level is empty
    if rating and verdict.skill:
        before = rating.points
        (rating.mu, rating.sigma), rating.matches = verdict.skill, rating.matches + 1
        seat.rating_change = rating.points - before


def _lock_ratings(user_ids: list[int]) -> dict[int, Rating]:
    """In one order everywhere, so that two matches which end at once cannot deadlock."""
    Rating.objects.bulk_create([Rating(pk=pk) for pk in sorted(user_ids)], ignore_conflicts=True)
    rows = Rating.objects.filter(pk__in=user_ids).select_for_update().order_by("pk")
    return {rating.pk: rating for rating in rows}
