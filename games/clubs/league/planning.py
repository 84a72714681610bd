"""Keeps the matchdays that are still to come planned for whoever is in the league now."""

from collections import defaultdict

from games.clubs.actions.members import changing
from games.clubs.models import Fixture, League, Matchday
from games.clubs.rules.schedule import schedule
from games.seeded_random import seeded_random


def is_stale(league: League) -> bool:
    following = league.matchdays.to_come().first()
    return following is not None and following.planned != league.roster().keys()


def plan(league: League) -> None:
    """The search takes no lock. Its dice are fixed, so leaving and returning draws no new lot."""
    if not is_stale(league):
        return
    players, to_come = list(league.roster()), list(league.matchdays.to_come())
    earlier = defaultdict(list)
    fixtures = Fixture.objects.filter(matchday__league=league)
    for matchday, table, player in fixtures.values_list("matchday", "table", "player"):
        earlier[matchday, table].append(player)
    rng = seeded_random("league", league.pk, len(to_come))
    days = schedule(players, len(to_come), league.table_size, rng, earlier.values())
    with changing(league.club):
        if list(league.matchdays.to_come()) == to_come:  # or another process was quicker
            for each, tables in zip(to_come, days, strict=True):
                each.plan = tables
            Matchday.objects.bulk_update(to_come, ["plan"])
