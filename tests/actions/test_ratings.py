from openskill.models import PlackettLuce

from accounts.models import User
from games import sweeper
from games.actions import expiry, leaving
from games.models import Rating
from tests.table import member


def test_a_finished_match_is_rated_as_openskill_rates_it_and_only_once(new_table):
    game = new_table(rounds=1).play_out(winner="red")
    game.reveal()
    expiry.expire(game.code)
    sweeper.advance_due_matches()
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[2, 2, 1])
    ratings = list(Rating.objects.order_by("pk"))
    assert [(r.mu, r.sigma, r.matches) for r in ratings] == [
        (r.mu, r.sigma, 1) for (r,) in expected
    ]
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
