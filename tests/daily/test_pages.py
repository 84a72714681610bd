"""Playing the daily table, and coming back to it."""

import json
import re
from datetime import timedelta

import pytest

from accounts import personal_data
from accounts.models import User
from games.clubs.actions import members
from games.daily.models import Attempt
from games.models import Match, Rating
from tests.daily.conftest import TODAY, deal, plain_day, play, play_round
from tests.game import UP, client_of, member, text_of, words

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
    game = play(ann)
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


def test_the_result_leads_to_the_review(ann):
    review = play(ann).url + "review/"
    assert f'href="{review}">Review</a>' in text_of(client_of(ann).get("/daily/"))
    assert client_of(ann).get(review).status_code == 200


def test_the_text_to_share_holds_no_card_and_no_table(ann):
    play(ann, wins=2)
    lines = [
        "YooLoo daily table, January 16: 66%",
        "🟨🟨🟨🟨🟨 🟨🟨🟨🟨🟨 ⬛⬛⬛⬛⬛",
        "http://testserver/daily/2030-01-16/<",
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


def test_a_newcomer_is_told_the_goal_the_controls_the_grids_and_the_one_attempt(ann, client):
    answer = client.get(f"/daily/{TODAY}/")
    for told in (
        "as many points",
        "tap two to swap",
        "Equal cards cancel",
        "oldest first",
        "One attempt",
    ):
        assert told in words(answer)
    assert answer.context["is_new"]
    play(ann, TODAY - DAY)
    assert not client_of(ann).get("/daily/").context["is_new"]


def test_a_first_hand_at_the_daily_table_has_the_first_hands_hint(ann):
    game = deal(ann)
    assert "Each gold number is what that trick is worth." in game.page("white")
    assert "Daily table · January 16" in game.page("white")


def test_the_next_hand_that_lies_in_the_page_names_the_day_too(ann):
    game = deal(ann)
    game.lock(white=UP)
    game.reveal()
    while game.stage("white") == "showdown":
        game.pick(white=10)
    next_hand = game.get("white").text.partition('<template data-stage="sort-2-0"')[2]
    tag, label = re.search(r'(?s)<p id="day"(.*?)>(.*?)</p>', next_hand).groups()
    assert ("hidden" in tag, label.strip()) == (False, "Daily table · January 16")


def test_a_link_from_further_east_opens_its_day_and_counts(ann):
    play(ann, TODAY + DAY)
    assert "Thursday, January 17 100%" in page(ann, f"/daily/{TODAY + DAY}/")
    assert not Attempt.objects.get().is_practice


def test_an_old_link_opens_its_day_for_practice(ann, clock):
    clock.jump(days=100)
    assert "This is practice" in page(ann, f"/daily/{TODAY}/")


@pytest.mark.parametrize(
    ("day", "cause"),
    [
        ("2030-01-18", "has not begun yet"),
        ("9999-12-31", "has not begun yet"),
        ("2029-12-16", "no table for that day"),
        ("0001-01-01", "no table for that day"),
        ("2030-02-30", "nothing at this address"),
    ],
)
def test_a_day_without_a_table_says_why(ann, client, day, cause):
    for answer in (client.get(f"/daily/{day}/"), client.post(f"/daily/{day}/")):
        assert (answer.status_code, cause in words(answer)) == (404, True)


def test_a_day_counts_if_it_is_begun_by_noon_on_the_next(ann, clock):
    play(ann, TODAY)
    clock.jump(days=1, hours=23, minutes=59)
    assert "1-day streak" in page(ann, "/")
    play(ann, TODAY + DAY)
    assert "2-day streak" in page(ann, "/")


def test_a_page_that_promised_to_count_never_deals_practice(ann, clock):
    assert 'name="counts"' in text_of(client_of(ann).get("/daily/"))
    clock.jump(days=1)
    answer = client_of(ann).post(f"/daily/{TODAY}/", {"counts": 1}, follow=True)
    assert "This day no longer counts for you." in words(answer)
    assert not Attempt.objects.exists()


def test_a_flight_west_takes_no_day_away(ann):
    play(ann, TODAY)
    play(ann, TODAY + DAY)
    client = client_of(ann)
    client.cookies["zone"] = "Pacific/Honolulu"
    assert "Thursday · 2-day streak 100%" in words(client.get("/"))
    assert "Today · Thursday, January 17" in words(client.get("/daily/"))


def test_practice_ranks_nowhere(ann, clock):
    ben = member("Ben")
    members.join(members.create(ann, "Foxes"), ben)
    play(ben, wins=2)
    clock.jump(days=1)
    play(ann)
    assert "That beats" not in page(ann, f"/daily/{TODAY}/")
    assert "That beats" not in page(ben, f"/daily/{TODAY}/")


def test_unfinished_practice_is_marked_at_home_and_can_be_dropped(ann):
    deal(ann)
    game = deal(ann, TODAY - DAY)
    assert "Daily table · January 15 Practice ·" in (home := page(ann, "/"))
    assert home.count("Drop this practice") == 1
    assert "Drop this practice" in page(ann, f"/daily/{TODAY - DAY}/")
    assert "Leave the match" in game.page("white", "menu/")
    game.post("white", "leave")
    assert "January 15" not in page(ann, "/")
    assert deal(ann, TODAY - DAY).code != game.code


def test_an_earlier_day_can_be_practised_again_and_again_and_does_not_count(ann):
    play(ann, TODAY - DAY, wins=2)
    play(ann, TODAY - DAY, wins=3)
    shown = page(ann, f"/daily/{TODAY - DAY}/")
    assert "165 of the 165 points that were possible. That was practice." in shown
    assert "streak" not in shown


def test_practice_never_replaces_the_score_of_the_day(ann, clock):
    play(ann, wins=1)
    clock.jump(days=1)
    play(ann, wins=3)
    assert "January 16 33%" in page(ann)
    shown = page(ann, f"/daily/{TODAY}/")
    assert "33% You took 55 of the 165" in shown
    assert "Your last practice scored 100%." in shown


def test_an_attempt_begun_before_midnight_counts_for_its_day(ann, clock):
    game = deal(ann)
    clock.wait(days=1)
    assert "It counts, however late you finish." in page(ann, f"/daily/{TODAY}/")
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
