"""What a league's matches bring, and the table that follows from it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from games import site_time
from games.clubs.league import taking_out
from games.clubs.models import Fixture, League, Player, Ruling
from games.clubs.rules.form import PAR
from games.clubs.rules.matchdays import has_played
from games.rules import ranks
from games.rules.fair_play import Verdict
from games.table.records import Table


class Score(NamedTuple):
    rank: int | None  # None if they did not play
    points: int


@dataclass(frozen=True)
class Place:
    player: Player
    rank: int
    points: int
    climbed: int  # ranks, on the latest matchday that has results
    scores: dict[int, Score]  # by matchday


def record(table: Table, verdicts: dict[int, Verdict]) -> None:
    """For a league's match that has ended. One that was given up has no verdicts."""
    match = table.match
    starters = dict(match.participations.filter(first_round=1).values_list("seat", "user"))
    rounds = table.rounds_up_to(match.round_number)
    for fixture in Fixture.objects.filter(seat__match=match):
        fixture.rank, fixture.points = None, 0
        if fixture.seat_id and (verdict := verdicts.get(starters.get(fixture.seat_id, 0))):
            own = sum(bool(each.hands[fixture.seat_id].player_id) for each in rounds)
            if has_played(own, match.length):
                fixture.rank, fixture.points = verdict.rank, verdict.share
        fixture.save(update_fields=["rank", "points"])


def scores_of(
    league: League, unseen: Collection[int] = (), **only: object
) -> dict[int, dict[int, Score]]:
    """By player and matchday. A struck match brings all at its table the mean."""
    fixtures = Fixture.objects.filter(matchday__league=league, points__isnull=False, **only)
    rows = fixtures.annotate(counts=Ruling.spares_its_match("seat__match")).values_list(
        "player", "matchday__number", "seat__match", "counts", "rank", "points"
    )
    scores: dict[int, dict[int, Score]] = defaultdict(dict)
    for player, number, match, counts, rank, points in rows:
        if match not in unseen:
            scores[player][number] = Score(rank, points or 0) if counts else Score(None, PAR)
    return scores


def places(players: Iterable[Player], scores: dict[int, dict[int, Score]]) -> list[Place]:
    """Ranked by the sum of their points. Whoever dropped out before playing is left out."""
    played = {p: scores.get(p.pk, {}) for p in players if p.is_in or scores.get(p.pk)}
    numbers = sorted({number for own in played.values() for number in own})
    total, earlier = Counter[Player](), Counter[Player]()
    for player, own in played.items():
        total[player] = sum(score.points for score in own.values())
        earlier[player] = sum(score.points for n, score in own.items() if n != numbers[-1])
    order = sorted(played, key=lambda player: (-total[player], player.pk))
    now = ranks([total[player] for player in order])
    before = ranks([earlier[player] for player in order]) if len(numbers) > 1 else now
    return [
        Place(player, rank, total[player], was - rank, played[player])
        for player, rank, was in zip(order, now, before, strict=True)
    ]


def end(league: League, *, with_champions: bool = True) -> None:
    """For use under its club's lock."""
    players = league.players.filter(member__in=league.club.members.current())
    table = places(players, scores_of(league))
    players.filter(pk__in=[place.player.pk for place in table]).update(is_listed=True)
    barred = {ruling.by_id for ruling in taking_out.forfeits(league)}
    able = [place for place in table if place.points and place.player.member_id not in barred]
    best = [place.player.pk for place in able if place.rank == able[0].rank]
    players.filter(pk__in=best).update(is_champion=with_champions)
    league.matchdays.to_come().delete()
    league.matchdays.update(is_closed=True)
    league.ended_at, league.due_at = site_time.now(), None
    league.save(update_fields=["ended_at", "due_at"])
