"""Form, and what organisers may do to the standings."""

import json
from datetime import timedelta
from functools import reduce

import pytest

from accounts.models import User
from games.clubs.models import Season
from games.clubs.rules.form import Tally
from tests.clubs.group import lock_for
from tests.controls import CALM, controls
from tests.game import text_of, words


@pytest.mark.parametrize(
    ("points_and_rounds", "form"),
    [
        ([(70, 10)] * 10, "63.3"),
        ([(100, 10)], "58.3"),
        ([(40, 10)] * 10 + [(100, 1)] * 3, "44.4"),
        ([], "50.0"),
    ],
)
def test_form_is_the_weighted_mean_with_five_starting_matches(points_and_rounds, form):
    tallies = (Tally.of(2, *match) for match in points_and_rounds)
    assert str(reduce(Tally.plus, tallies, Tally()).form) == form


def results(club, name, **query):
    return words(club.client(name).get(club.url + "results/", query))


def test_two_short_wins_do_not_beat_one_longer_one_and_the_title_goes_by_form(club):
    club.sit("Ann", "Cy", "Dee", rounds=3).play_out(winner="white")
    club.play("Ben", "Cy", "Dee")
    club.play("Ben", "Cy", "Dee")
    assert club.forms() == club.forms("tonight") == club.forms("all_time")
    assert club.forms() == {"Ann": 52.8, "Ben": 51.9, "Cy": 47.7, "Dee": 47.7}
    club.post("Ann", "end-season", season=1)
    assert "Champion of season 1 Ann" in club.page("Ben")


def test_an_ended_season_keeps_its_table_whoever_comes_or_goes(club):
    club.play("Dee", "Ann", "Cy")
    club.play("Ben", "Ann", "Cy")
    club.post("Dee", "leave")
    club.post("Ann", "end-season", season=1)
    club.client("Dee").post(club.url)
    club.post("Ben", "leave")
    assert "Form 1 Ben won 1 of 1 51.0 2 Ann won 0 of 2 49.0 2 Cy" in results(club, "Cy", season=1)
    Season.objects.filter(number=1).update(by_points=True)
    assert "Points 1 Ben won 1 of 1 100 2 Ann won 0 of 2 50" in results(club, "Cy", season=1)


def test_a_struck_match_counts_nowhere_in_the_club_until_it_is_put_back(club):
    def figures():
        scores = club.scores("Ann")
        rivals = [(each.rival, each.matches) for each in scores.head_to_head]
        return scores.tonight, scores.this_season, scores.all_time, scores.moments, rivals

    club.play("Ann", "Ben", "Cy")
    without = figures()
    game = club.sit("Dee", "Ann", "Ben", rounds=3).play_out(winner="white")
    with_it = figures()
    assert club.post("Ben", "strike", match=game.code, on=1).status_code == 403
    for _tap in range(2):
        club.post("Ann", "strike", match=game.code, on=1)
    assert figures() == without != with_it
    assert "(1 struck)" in club.page("Cy")
    assert "3 rounds · struck by Ann" in results(club, "Cy")
    (own,) = json.loads(text_of(club.client("Dee").get("/accounts/data.json")))["clubs"]
    assert own["results"] == [
        {"match": game.code, "season": 1, "rank": 1, "points": 100, "rounds": 3, "counts": False}
    ]
    club.post("Ann", "strike", match=game.code)
    assert figures() == with_it
    assert "put back by Ann" in results(club, "Cy")


def test_an_ended_seasons_match_cannot_be_struck(club):
    game = club.play("Ben", "Ann", "Cy")
    club.post("Ann", "end-season", season=1)
    assert "not in the current season" in club.answer("Ann", "strike", match=game.code, on=1)


def test_the_list_of_matches_spoils_nothing_and_is_calm(club):
    for _match in range(9):
        club.play("Cy", "Ann", "Ben")
    before, game = results(club, "Ben"), club.sit("Ann", "Ben", "Cy")
    lock_for(game, club.users["Ann"])
    game.reveal("white")
    assert results(club, "Ben").partition("Season 1")[2] == before.partition("Season 1")[2]
    assert len(controls(club.client("Ann").get(club.url + "results/"))) <= CALM


@pytest.fixture
def two_kims(club):
    club.add_guest("Kim")
    club.play("Kim", "Ann", "Ben")
    club.post("Ann", "end-season", season=1)
    club.play("Kim", "Ann", "Ben")
    club.add_guest("Kim again")
    club.play("Ann", "Kim again", "Ben")
    return {"guest": club.users["Kim"].pk, "person": club.users["Kim again"].pk}


def test_two_guests_become_one_with_their_results_and_nothing_else(club, two_kims):
    assert club.post("Ben", "make-one", **two_kims).status_code == 403
    club.post("Ann", "make-one", **two_kims)
    assert club.names == ["Ann", "Ben", "Cy", "Dee", "Kim again"]
    assert (club.points()["Kim again"], club.points("all_time")["Kim again"]) == (125, 225)
    assert "Champion of season 1 Kim again" in club.page("Cy")
    assert "Ann gave the results of the guest Kim to Kim again" in results(club, "Cy")
    assert [User.objects.get(pk=pk).seats.count() for pk in two_kims.values()] == [2, 1]


def test_a_match_that_the_lost_guest_is_still_seated_at_counts_for_who_they_are_now(club, two_kims):
    game = club.sit("Kim", "Ann", "Ben")
    lock_for(game, club.users["Kim"])
    club.post("Ann", "make-one", **two_kims)
    game.reveal()
    assert club.points()["Kim again"] == 225


@pytest.mark.parametrize("seats", [("Kim", "Ben", "Ann"), ("Ben", "Kim", "Ann")])
def test_of_two_seats_that_become_one_members_their_own_counts(club, seats):
    club.add_guest("Kim")
    game = club.sit(*seats)
    lock_for(game, club.users["Kim"])
    club.post("Ann", "make-one", guest=club.users["Kim"].pk, person=club.users["Ben"].pk)
    game.reveal()
    assert club.points() == {"Ann": 25, "Ben": 25}


def test_an_accounts_results_cannot_be_given_away(club):
    club.add_guest("Kim")
    pair = {"guest": club.users["Ben"].pk, "person": club.users["Kim"].pk}
    assert "Pick the guest who has lost their browser" in club.answer("Ann", "make-one", **pair)


def test_a_guest_is_asked_to_secure_their_place_after_three_matches(club, two_kims):
    assert "Secure your place" not in club.page("Kim")
    club.play("Ann", "Kim", "Ben")
    assert "Secure your place" in club.page("Kim")
    assert "Secure your place" not in club.page("Ben")


def test_organisers_share_the_work_but_none_can_oust_one_of_longer_standing(club, clock):
    def organisers():
        return [each.user.name for each in club.stored.organisers()]

    ann, ben, dee = (club.users[name].pk for name in ("Ann", "Ben", "Dee"))
    club.post("Ann", "appoint", person=dee)
    club.post("Dee", "appoint", person=ben)
    assert organisers() == ["Ann", "Dee", "Ben"]
    for action in ("remove", "dismiss"):
        assert "for longer than you" in club.answer("Dee", action, person=ann)
    club.post("Dee", "dismiss", person=ben)
    club.post("Ann", "dismiss", person=ann)
    assert "needs an organiser" in club.answer("Dee", "dismiss", person=dee)
    club.post("Dee", "leave")
    club.post("Ann", "appoint", person=ben)  # she had only stepped in
    assert organisers() == ["Ann", "Ben"]


@pytest.fixture
def kims_club(clock, club):
    """Its one organiser is a guest."""
    club.add_guest("Kim")
    club.post("Ann", "hand-over", person=club.users["Kim"].pk)
    return club


def organisers_of(club):
    return [each.user.name for each in club.stored.organisers()]


def test_the_first_regular_steps_in_for_a_guest_who_has_been_gone_for_a_month(kims_club, clock):
    club = kims_club
    clock.jump(days=29)
    club.gather("Ben", "Cy")
    assert organisers_of(club) == ["Kim"]
    clock.jump(days=2)
    assert organisers_of(club) == ["Kim", "Ben"]
    clock.jump(days=150)
    club.gather("Ben")
    club.add_guest("Kim again")
    assert "Someone is here twice" in words(club.client("Ben").get(club.url + "members/"))
    kim, again = club.users["Kim"].pk, club.users["Kim again"].pk
    club.post("Ben", "appoint", person=again)
    club.post("Ben", "make-one", guest=kim, person=again)
    assert organisers_of(club) == ["Ben", "Kim again"]


@pytest.mark.parametrize("was_appointed", [True, False])
def test_whoever_steps_in_cannot_take_the_club_from_a_guest_on_holiday(
    kims_club, clock, was_appointed
):
    club, kim, cy = kims_club, kims_club.users["Kim"].pk, kims_club.users["Cy"].pk
    if not was_appointed:
        first = club.stored.members.earliest("joined_at").joined_at - timedelta(days=1)
        club.stored.members.filter(user=kim).update(organiser_since=None, joined_at=first)
    clock.jump(days=31)
    club.gather("Ben")
    club.post("Ben", "appoint", person=cy)
    assert organisers_of(club) == ["Kim", "Ben", "Cy"]
    for action, form in (
        ("dismiss", {"person": kim}),
        ("remove", {"person": kim}),
        ("make-one", {"guest": kim, "person": cy}),
        ("delete", {}),
    ):
        assert "longer than you" in club.answer("Ben", action, **form)
    assert organisers_of(club) == ["Kim", "Ben", "Cy"]


def test_no_newcomer_steps_in_and_nobody_once_the_organiser_is_back_on_the_site(kims_club, clock):
    club = kims_club
    clock.jump(days=40)
    club.add_guest("Eve")
    assert organisers_of(club) == ["Kim"]
    club.gather("Cy")
    assert organisers_of(club) == ["Kim", "Cy"]
    club.client("Kim").get("/")
    assert club.post("Cy", "delete").status_code == 403
