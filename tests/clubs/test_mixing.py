"""Eight guests play three times, at tables that are mixed in between."""

from collections import Counter
from itertools import chain, combinations

import pytest

from tests.clubs.group import Group
from tests.game import UP

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")
# Four hands that take 28, 10, 9 and 8 points from each other, and what the club gives for that.
HANDS = [UP[turn:] + UP[:turn] for turn in (3, 0, 1, 2)]
POINTS = (100, 67, 33, 0)


def deal_and_play(club):
    """Each table's names, from its winner down."""
    club.post("Ann", "deal", rounds=1)
    games = club.tables
    for game in games:
        game.lock(**dict(zip(game.users, HANDS, strict=True)))
        game.reveal()
    return [[user.name for user in game.users.values()] for game in games]


def test_each_deal_halves_the_earlier_tables_and_the_results_last_beyond_the_night(db, clock):
    club = Group("Ann")
    for name in NAMES[1:]:
        club.add_guest(name)
    club.gather("Ann")
    deals = [deal_and_play(club) for _ in range(3)]  # two would pass by luck half of the time
    for earlier, later in combinations(deals, 2):
        assert [len({*old} & {*new}) for old in earlier for new in later] == [2, 2, 2, 2]
    points = Counter()
    for table in chain(*deals):
        points.update(dict(zip(table, POINTS, strict=True)))
    forms = pytest.approx({name: (points[name] + 2500) / 53 for name in NAMES}, abs=0.051)
    assert club.forms() == forms
    assert club.forms("tonight") == forms

    clock.jump(weeks=1)
    response = club.client("Hal").get(club.url, {"scores": "all"})
    assert response.context["user"].name == "Hal"
    rows = response.context["regions"]["leaders"].rows
    assert {row.user.name: float(row.score) for row in rows} == forms
    assert "No results yet." in club.page("Hal", scores="tonight")
