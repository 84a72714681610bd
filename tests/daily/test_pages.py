"""Playing the daily table, and coming back to it."""

import json
from datetime import timedelta

import pytest

from accounts import personal_data
from accounts.models import User
from games.clubs.actions import members
from games.daily.models import Attempt
from games.models import Match, Rating
from tests.daily.conftest import TODAY, deal, plain_day, play, play_round
from tests.game import client_of, member, text_of, words

pytestmark = pytest.mark.usefixtures("clock")

DAY = timedelta(days=1)


@pytest.fixture
def ann(clock):
    for days in range(-2, 4):
        plain_day(TODAY + days * DAY)
    return member("Ann")


def page(user, path="/daily/"):
    return words(client_of(user).get(path))


def test_a_visitor_needs_no_account_to_be_dealt_in(ann, client):
    assert "Deal me in" in words(client.get("/daily/"))
    assert client.post("/daily/", follow=True).status_code == 200
    assert Attempt.objects.get().user.is_guest


def test_pressing_again_resumes_the_one_attempt(ann):
    game = deal(ann)
    play_round(game)
    assert "Carry on" in page(ann)
    assert deal(ann).code == game.code
    assert game.seat("white").round_number == 2


def test_a_finished_day_cannot_be_played_again(ann):
    game = play(ann, wins=1)
    assert "Deal me in" not in page(ann)
    assert deal(ann).code == game.code
    assert game.post("white", "revenge").status_code != 302
    assert Match.objects.count() == 1


def test_walking_out_gives_no_second_attempt(ann):
    game = deal(ann)
    play_round(game)
    game.post("white", "leave")
    assert deal(ann).code == game.code
    assert "Plays the same order" not in page(ann)


def test_the_score_is_a_share_of_the_best_and_the_habits_are_explained(ann):
    game = play(ann, wins=2)
    assert "See your score" in game.page("white")
    shown = words(client_of(ann).get(f"/daily/score/{game.code}/", follow=True))
    assert "66% You took 110 of the 165 points that were possible." in shown
    assert shown.count("Plays the same order every round.") == 3
    assert "You 1 2 3 4 5 6 7 8 9 10 ★ Best 10 9 8 7 6 5 4 3 2 1" in shown


def test_the_text_to_share_holds_no_card_and_no_table(ann):
    play(ann, wins=2)
    lines = [
        "YooLoo daily table, January 16: 66%",
        "🟨🟨🟨🟨🟨 🟨🟨🟨🟨🟨 ⬛⬛⬛⬛⬛",
        "http://testserver/daily/<",
    ]
    assert "\n".join(lines) in text_of(client_of(ann).get("/daily/"))


@pytest.mark.parametrize(
    ("zone", "day"),
    [("Pacific/Kiritimati", 17), ("Europe/Berlin", 16), ("Nowhere", 16), ("Europe", 16)],
)
def test_the_day_is_the_players_own(ann, client, zone, day):
    client.cookies["zone"] = zone
    client.post("/daily/")
    attempt = Attempt.objects.get()
    assert (attempt.day_id.day, attempt.is_practice) == (day, False)


@pytest.mark.parametrize("day", ["2030-01-17", "2029-12-16", "2030-02-30", "0001-01-01"])
def test_a_day_outside_the_calendar_is_not_found(ann, client, day):
    assert client.get(f"/daily/{day}/").status_code == 404
    assert client.post(f"/daily/{day}/").status_code == 404


def test_an_earlier_day_can_be_practised_again_and_again_and_does_not_count(ann):
    play(ann, TODAY - DAY, wins=0)
    play(ann, TODAY - DAY, wins=3)
    shown = page(ann, f"/daily/{TODAY - DAY}/")
    assert "165 of the 165 points that were possible. That was practice." in shown
    assert "streak" not in shown


def test_practice_never_replaces_the_score_of_the_day(ann, clock):
    play(ann, wins=1)
    clock.jump(days=1)
    play(ann, wins=3)
    assert "January 16 33%" in page(ann)


def test_an_attempt_begun_before_midnight_counts_for_its_day(ann, clock):
    game = deal(ann)
    clock.wait(hours=13)
    assert play(ann).code == game.code
    assert "1-day streak" in page(ann)


def test_a_streak_stands_until_a_whole_day_is_missed(ann, clock):
    play(ann)
    clock.jump(days=1)
    play(ann, TODAY + DAY, wins=0)
    assert "2-day streak" in page(ann, "/")
    clock.jump(days=1)
    assert "2-day streak" in page(ann)
    clock.jump(days=1)
    assert "streak" not in page(ann)
    play(ann, TODAY + 3 * DAY)
    assert "1-day streak" in page(ann)


def test_a_score_is_compared_with_everyone_and_listed_beside_club_mates_only(ann):
    ben, cleo = member("Ben"), member("Cleo")
    members.join(members.create(ann, "Foxes"), ben)
    for user, wins in ((ann, 2), (ben, 3), (cleo, 1)):
        play(user, wins=wins)
    deal(member("Dan"))
    shown = page(ann)
    assert "That beats 1 of 2 other players." in shown
    assert "In your clubs 100% Ben 66% Ann" in shown
    assert "Cleo" not in shown


def test_daily_play_stays_out_of_ratings_habits_history_and_the_ladder(ann):
    def record():
        return [page(ann, path) for path in ("/players/Ann/", "/history/", "/players/")]

    before = record()
    for days in range(3):
        play(ann, TODAY - days * DAY)
    assert record() == before
    assert not Rating.objects.exists()
    assert "You have beaten" not in page(ann, "/")


def test_a_guest_who_signs_in_brings_their_days_but_gains_no_second_attempt(ann, clock):
    guest = User.objects.create_guest("Sam")
    play(guest)
    clock.jump(days=1)
    play(guest, TODAY + DAY, wins=3)
    play(ann, TODAY + DAY, wins=1)
    ann.set_password("a long secret")
    ann.save()
    client = client_of(guest)
    client.post("/accounts/login/", {"username": "Ann", "password": "a long secret"})
    shown = words(client.get("/daily/"))
    assert "2-day streak" in shown
    assert "January 16 100% 17 January 17 33%" in shown
    assert Attempt.objects.count() == 2


def test_an_accounts_attempt_without_a_move_gives_way_to_the_guests_score(ann):
    guest = User.objects.create_guest("Sam")
    deal(ann)
    play(guest)
    personal_data.merge(guest, ann)
    assert list(Attempt.objects.values_list("user", "percent")) == [(ann.pk, 100)]


def test_attempts_are_in_the_download_and_go_with_the_account(ann):
    game = play(ann, wins=1)
    assert json.loads(text_of(client_of(ann).get("/accounts/data.json")))["daily"] == [
        {"date": "2030-01-16", "match": game.code, "practice": False, "percent": 33}
    ]
    personal_data.delete(ann)
    assert (Attempt.objects.count(), Match.objects.count()) == (0, 0)
