from itertools import combinations, permutations, product

import pytest
from openskill.models import PlackettLuce

from accounts.models import User
from games.models import Rating
from games.rules.ratings import Skill, after_match
from games.table import sweeper
from games.table.actions import expiry, leaving
from tests.game import member

NEW = Skill(25, 25 / 3)
MIXED = [Skill(31, 3), Skill(18, 6), NEW, Skill(27, 2), Skill(22, 8), NEW]


def as_openskill_rates(skills, ranks):
    model = PlackettLuce()
    rated = model.rate([[model.rating(*skill)] for skill in skills], ranks=list(ranks))
    return [(new.mu, new.sigma) for (new,) in rated]


def patterns_of_ties(players):
    """Each player after the first either shares the rank above or takes their own place."""
    for shares in product([True, False], repeat=players - 1):
        ranks = [1]
        for place, is_tied in enumerate(shares, start=2):
            ranks.append(ranks[-1] if is_tied else place)
        yield ranks


@pytest.mark.parametrize("skill", [NEW, Skill(34.5, 2.5)], ids=["new", "settled"])
@pytest.mark.parametrize(
    "ranks", [ranks for players in range(2, 7) for ranks in patterns_of_ties(players)], ids=str
)
def test_from_equal_ratings_a_better_rank_gains_more_and_a_tie_gains_the_same(ranks, skill):
    after = after_match([skill] * len(ranks), ranks)
    for (rank, ahead), (other_rank, behind) in combinations(zip(ranks, after, strict=True), 2):
        assert ahead == behind if rank == other_rank else ahead.mu > behind.mu
    assert sum(new.mu - skill.mu for new in after) == pytest.approx(0, abs=1e-9)


def test_two_who_share_first_place_share_the_gains_of_first_and_second():
    # Alone, the six places gain 50.7, 38.5, 23.3, 3.0, -27.4 and -88.2 points.
    after = after_match([NEW] * 6, [1, 1, 3, 4, 5, 6])
    assert [Rating(mu=new.mu).points - 1000 for new in after] == [45, 45, 23, 3, -27, -88]


@pytest.mark.parametrize("players", range(2, 7))
def test_without_a_tie_ratings_change_exactly_as_openskill_says(players):
    skills, ranks = MIXED[:players], [2, 7, 1, 5, 3, 4][:players]
    assert after_match(skills, ranks) == as_openskill_rates(skills, ranks)


def test_the_order_of_the_seats_makes_no_difference():
    skills, ranks = MIXED[:4], [1, 2, 2, 2]
    after = after_match(skills, ranks)
    for seats in permutations(range(4)):
        moved = after_match([skills[seat] for seat in seats], [ranks[seat] for seat in seats])
        assert moved == [after[seat] for seat in seats]


def test_a_tie_with_a_stronger_player_is_a_gain_for_the_weaker():
    strong, weak = after_match([Skill(30, 4), Skill(20, 4)], [1, 1])
    assert 20 < weak.mu < strong.mu < 30


def test_a_finished_match_is_rated_by_its_ranks_and_only_once(new_table):
    game = new_table().play_out(winner="red")
    game.reveal()
    expiry.expire(game.code)
    sweeper.advance_due_matches()
    second, third, first = as_openskill_rates([NEW] * 3, [2, 3, 1])
    shared = pytest.approx([(a + b) / 2 for a, b in zip(second, third, strict=True)])
    ratings = list(Rating.objects.order_by("pk"))
    assert [(r.mu, r.sigma) for r in ratings] == [shared, shared, pytest.approx(first)]
    assert [r.matches for r in ratings] == [1, 1, 1]
    assert [seat.rating_change for seat in game.stored.seats] == [r.points - 1000 for r in ratings]
    assert f"Rosa rating +{ratings[2].points - 1000}" in game.page("white")


def test_one_member_among_guests_and_bots_is_not_rated(new_table):
    users = {"white": member("Ann"), "red": User.objects.create_guest("Sam")}
    new_table(users=users, bots=1, rounds=1).play_out()
    assert not Rating.objects.exists()


def test_an_abandoned_match_is_not_rated(table):
    table.play_round()
    leaving.end(table.code)
    assert not Rating.objects.exists()
