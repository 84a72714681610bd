"""Who gets which review, and whether what it says is true."""

import html
import json
import re

import pytest
from django.utils import timezone

from accounts import features
from accounts.models import User
from games.history import doubles
from games.review.models import Analysis
from games.table.actions import away, hosting, latecomers, leaving
from games.table.actions.challenges import Terms
from tests.controls import controls
from tests.daily.conftest import plain_day, play
from tests.game import (
    DOWN,
    SHIFTED,
    UP,
    WORKED_ROUND,
    Game,
    client_of,
    everything_stored,
    member,
    queries,
    text_of,
    words,
)

HTMX = {"HX-Request": "true"}
PAGES = ("review/", "review/1/", "review/1/1/")


def plain(text):
    """Without the marks that isolate a name, and the spaces that tags leave."""
    return re.sub(r" (?=[.,’])", "", re.sub("[\u2066-\u2069]", "", text))


def review(game, colour=None, path=""):
    return plain(game.page(colour, f"review/{path}"))


def shared(response):
    return plain(html.unescape(re.search(r"(?s)<textarea.*?>(.*?)</textarea>", response.text)[1]))


@pytest.fixture
def worked(new_table):
    """The rule book's round as a whole match: white 0, blue 22, and red 14 and a showdown's 19."""
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick(white=10, blue=10, red=10)
    game.pick(white=10, blue=10, red=4)
    game.move_on()
    return game


def test_chance_read_and_luck_add_up_and_showdowns_are_apart(worked):
    page = review(worked, "red")
    assert "Your order beat <1% of all orders. Won by 11 points." in page
    assert "39 chance +0 read −25 luck = 14 points" in page
    assert "A read needs earlier rounds to go by, and there were none." in page
    assert "Showdowns: 1 of 1 won +19 Total 33" in page
    assert "Round 1: <1%" in page
    assert "Too early to tell" in page


def test_the_turning_point_can_be_replayed_on_the_felt(worked):
    page = review(worked, "blue")
    assert "Came second, 11 points behind Rosa." in page
    assert "The turning point: the showdown of round 1" in page
    assert "Your 10 was cancelled, with 19 points at stake." in page
    assert "The whole round: You 22, Rosa 33." in page
    assert f'href="{worked.url}review/1/12/"' in worked.get("blue", "review/").text
    assert "Rosa takes 19 points." in review(worked, "blue", "1/12/")


def test_the_turning_point_names_a_card_that_would_have_won(new_table):
    game = new_table(rounds=1)
    game.lock(white=[10, *UP[:9]], blue=[9, 10, *UP[:8]], red=[8, 9, 10, *UP[:7]])
    game.move_on()
    lost = "Your 8 was too low, with 10 points at stake. The 10 would have won it."
    assert lost in review(game, "blue")
    assert "Your 9 took 10 points. The whole round: You 50, Rosa 3." in review(game, "white")


def test_a_round_cost_the_match_only_if_the_others_would_have_won_it(new_table):
    game = new_table(rounds=3)
    game.lock(white=SHIFTED, blue=UP, red=DOWN)  # white 35 (tricks 5 to 9), blue 10, red 10
    game.move_on()
    game.play_round(winner="red")
    game.lock(white=SHIFTED, blue=UP, red=DOWN)
    game.move_on()
    assert "Round 2 cost the match." in review(game, "white")
    assert "Round 2 made the difference." in review(game, "red")
    assert "cost the match" not in review(game, "blue")


def test_a_tie_is_called_one_even_if_nobody_ever_scored(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=UP)
    for _ in range(3):
        game.pick(white=10, blue=10, red=10)
    game.move_on()
    page = review(game, "blue")
    assert "A shared win." in page
    assert "Showdowns: 0 of 1 won +0 Total 0" in page


def test_tells_say_what_they_cost_and_how_to_use_them(new_table):
    game = new_table(rounds=3)
    for white, blue in (
        ([1, 2, 7, 4, 9, 6, 3, 8, 5], [9, 3, 1, 8, 2, 7, 4, 5, 6]),
        ([8, 6, 1, 9, 2, 3, 5, 4, 7], [2, 7, 9, 1, 5, 4, 8, 6, 3]),
        ([3, 9, 5, 1, 6, 8, 7, 2, 4], [6, 1, 4, 7, 8, 9, 2, 3, 5]),
    ):
        game.lock(white=[*white, 10], blue=[*blue, 10], red=DOWN)
        game.move_on()
    page = review(game, "white")
    assert "Your tell The 10 was kept for last in 3 rounds of 3." in page
    assert "3 of those cards were cancelled, with 30 points at stake." in page
    assert "Rosa’s tell 100% of the cards stayed where they were the round before." in page
    # With both 10s in it, red's lowest card takes the trick too.
    assert "The 1 would have taken that trick in 3 rounds of 3." in review(game, "red")


def test_a_stranger_with_the_link_reads_about_the_winner_or_the_seat_that_it_names(worked):
    for path, name in (("", "Rosa"), ("?seat=blue", "Boris"), ("?seat=nonsense", "Rosa")):
        page = review(worked, None, path)
        assert f"{name}’s order beat <1% of all orders." in page
        assert not re.search(r"\b(You|Your|you|yours|Revenge)\b", page)
    assert f"{worked.url}review/1/?seat=blue" in worked.get(None, "review/?seat=blue").text
    assert "As played, it beat <1% of all orders." in review(worked, None, "1/?seat=blue")


def test_the_shared_text_leads_others_to_the_same_review(worked):
    *lines, link = shared(worked.get("blue", "review/")).splitlines()
    assert lines == [
        "YooLoo review: Boris’s order beat <1% of all orders.",
        "Chance 43, read +0, luck −21. Points: 22",
        "🟥",
    ]
    assert link.endswith(f"{worked.url}review/?seat=blue")


def test_the_standings_and_history_lead_to_the_review_once_the_end_is_seen(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red")

    def offered(colour):
        pages = (game.client(colour).get(path).text for path in (game.url, "/history/"))
        return [f'href="{game.url}review/"' in page for page in pages]

    assert (offered("red"), offered("white")) == ([True, True], [False, False])


def test_every_result_in_history_is_one_tap_from_its_review_and_two_from_a_revenge(new_table):
    old = new_table(rounds=1).play_out()
    unseen = new_table(users=old.users, rounds=1)
    unseen.lock(white=UP, blue=UP, red=SHIFTED)
    unseen.reveal("red")
    new = new_table(users=old.users, rounds=1).play_out()
    history = old.client("white").get("/history/")
    assert re.findall(r'href="(/m/\w+/)review/"', history.text) == [new.url, old.url]
    assert sum(name.endswith("Review") for name in controls(history)) == 2
    assert {"Final standings", "Revenge"} <= set(controls(old.get("white", "review/")))


def test_nobody_gets_a_review_before_they_have_turned_over_the_end(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("white", up_to=9)
    for viewer in ("white", None):
        assert {game.get(viewer, path)["Location"] for path in PAGES} == {game.url}
    game.reveal("red")
    assert {game.get(None, path).status_code for path in PAGES} == {200}
    assert {game.get("white", f"{path}?seat=red")["Location"] for path in PAGES} == {game.url}
    assert "The review opens once the last card is turned over." in game.page("white")


def test_a_round_that_a_stand_in_played_is_marked_and_left_out(new_table):
    game = new_table(rounds=3)
    game.play_round(winner="red")
    game.lock(white=UP, blue=UP)
    game.do(hosting.hand_to_bot, "white", game.seat("red").pk)
    game.move_on("white", "blue")
    game.play_round(without=["red"])
    game.move_on("red")
    game.move_on("red")
    page, left_out = review(game, None, "?seat=red"), game.seat("red").score - 55
    assert "= 55 points" in page
    assert f"2 rounds that someone else sorted +{left_out}" in page
    assert "Round 2: left out* R3 Round 3: left out*" in page
    assert "A stand-in sorted this hand" in review(game, None, "2/?seat=red")


def test_two_who_held_one_seat_each_get_their_own_rounds(new_table):
    game = new_table(rounds=3)
    rosa = game.users["red"]
    game.play_round(winner="red")
    game.do(leaving.leave, "red")
    game.take_over("red", member("Lena"))
    game.play_out(winner="blue")
    late = review(game, "red")
    assert "= 0 points" in late
    assert "Round 1: left out R2" in late
    assert "1 round that someone else sorted +55" in late
    answer = client_of(rosa).get(game.url + "review/")
    early = plain(words(answer))
    assert "Did not play to the end." in early
    assert "= 55 points" in early
    assert "Round 2: left out R3 Round 3: left out" in early
    assert "Revenge" not in early
    assert "Lena" not in early
    assert shared(answer).endswith(game.url)


def comes_back_in_another_browser(game, clock, colour):
    clock.jump(seconds=50)
    away.mark_away()
    away.mark_present([game.seat(other).pk for other in game.users if other != colour])
    again, seat = User.objects.create_guest("Sam"), game.seat(colour).pk
    latecomers.claim_seat(game.code, again, seat)
    for other in [each for each in game.users if each != colour][:2]:
        game.do(latecomers.answer, other, seat, grant=True)
    game.users[colour] = again


@pytest.mark.parametrize("is_old_match", [False, True])
def test_a_guest_who_got_their_seat_back_has_all_their_rounds(new_table, clock, is_old_match):
    sam = User.objects.create_guest("Sam")
    game = new_table(rounds=3, users={"white": member("Ann"), "blue": member("Bo"), "red": sam})
    game.play_round(winner="red")
    comes_back_in_another_browser(game, clock, "red")
    game.play_out(winner="red")
    if is_old_match:
        game.seat("red").hands.filter(round__number=1).update(player=sam)
    page = review(game, "red")
    assert ("= 165 points" in page, "left out" in page) == (True, False)
    assert "of 3 rounds" in words(game.client("red").get("/profile/over-time/"))


def test_a_latecomer_who_got_their_seat_back_keeps_their_rounds_from_who_sat_there_first(
    new_table, clock
):
    game = new_table(rounds=3)
    rosa = game.users["red"]
    game.play_round(winner="blue")
    game.do(leaving.leave, "red")
    game.take_over("red", User.objects.create_guest("Sam"))
    game.play_round(winner="red")
    comes_back_in_another_browser(game, clock, "red")
    game.play_out(winner="red")
    assert "= 0 points" in words(client_of(rosa).get(game.url + "review/"))
    assert "= 110 points" in review(game, "red")


def test_practice_has_a_review_that_names_the_doubles_tell_and_stays_out_of_the_profile(new_table):
    rosa, ann = new_table().play_out().users["red"], member("Ann")
    match, _left_out = doubles.practise(ann, [rosa], Terms(length=3, colour="white"))
    game = Game(match.code, {"white": ann})
    assert game.get("white", "review/")["Location"] == game.url
    page = review(game.play_out(), "white")
    assert "Rosa’s double’s tell bot 100% of the cards stayed where they were" in page
    assert "Your tell 100% of the cards stayed where they were" in page
    assert ("left out" in page, "Revenge" in page) == (False, True)
    assert words(game.client("white").get("/profile/over-time/", headers=HTMX)) == ""


def test_a_leaver_is_given_no_place_and_nobody_is_said_to_be_behind_them(new_table):
    game = new_table(people=2, bots=1, rounds=1)
    game.lock(white=UP)
    game.do(leaving.leave, "white")
    game.lock(blue=DOWN)
    game.move_on("blue")
    assert "Did not play to the end." in review(game, "white")
    assert "behind Wanda" not in review(game, "blue")


def test_an_abandoned_match_is_reviewed_as_far_as_it_got(new_table):
    game, empty = new_table(), new_table()
    game.play_round()
    for each in (game, empty):
        for colour in each.users:
            each.do(leaving.leave, colour)
    assert "Abandoned after 1 round." in review(game, "red")
    assert empty.get("red", "review/")["Location"] == empty.url
    assert not Analysis.objects.exists()


def test_a_daily_review_reads_the_studied_rounds_and_shares_no_card_and_no_way_in(db, clock):
    today = timezone.localdate()
    plain_day(today)
    game = play(member("Ann"), today)
    answer = game.get("white", "review/")
    assert "Bolt’s tell bot 100% of the cards stayed where" in plain(words(answer))
    assert "See your score" in words(answer)
    assert shared(answer).endswith(f"/daily/{game.match.day}/")
    assert game.code not in shared(answer)
    assert "Bolt" not in shared(answer)
    assert game.get("white", "review/?seat=blue").status_code == 200


def test_trying_again_plays_the_round_anew_and_stores_nothing(worked):
    worked.client("white")
    before = everything_stored()
    assert "Yours beat 0% of all orders. Can you do better? 0 points" in review(
        worked, "white", "1/"
    )
    # The 10 in slot 6 takes 5 + 6, and the 6 in slot 10 takes 9 + 10.
    answer = worked.get("white", "review/1/?cards=1,2,3,4,5,10,7,8,9,6", headers=HTMX)
    assert re.search(r"This one beats \d+%\. 30 points", words(answer))
    assert "<form" not in answer.text
    best = re.findall(r'data-order="(.*?)"', worked.get("white", "review/1/").text)[1]
    assert "The best beats 9" in (page := review(worked, "white", f"1/?cards={best}"))
    assert "Now 55" in page
    assert everything_stored() == before


def test_an_order_that_is_none_is_refused_and_the_round_shown_as_played(worked):
    for cards in ("1,1,1", "x", "1,2,3,4,5,6,7,8,9,²", "9" * 5000, "\0"):
        answer = worked.client("white").get(worked.url + "review/1/", {"cards": cards})
        assert answer.status_code == 422, cards
        assert "Yours beat 0%" in words(answer)
        assert 'role="alert">' in answer.text.partition('id="attempt"')[2].partition("<h2")[0]


def test_a_round_or_trick_that_was_never_played_is_not_found(worked):
    for path in ("0/", "2/", "0/1/", "1/0/", "1/13/", "2/1/", "9" * 30 + "/"):
        assert worked.get("white", f"review/{path}").status_code == 404, path


def test_a_review_is_worked_out_once_and_is_in_the_download_until_the_account_goes(
    worked, monkeypatch
):
    first = review(worked, "blue")
    monkeypatch.setattr("games.review.analyses.analyse", None)
    assert review(worked, "blue") == first
    (kept,) = json.loads(text_of(worked.client("blue").get("/accounts/data.json")))["reviews"]
    assert kept["match"] == worked.code
    assert [(each["points"], each["beaten"]) for each in kept["rounds"]] == [(22, 22_592)]
    features.call("erase", worked.users["blue"])
    assert not Analysis.objects.exists()


def test_a_review_that_a_rival_opened_spoils_nothing_in_the_download_or_the_profile(new_table):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("red")
    assert game.get("red", "review/?seat=white").status_code == 200
    assert json.loads(text_of(game.client("white").get("/accounts/data.json")))["reviews"] == []
    assert words(game.client("white").get("/profile/over-time/", headers=HTMX)) == ""


def test_a_profile_shows_its_owner_alone_their_last_matches_a_few_at_a_time(new_table, monkeypatch):
    monkeypatch.setattr("games.review.over_time.MATCHES", 3)
    users = new_table(start=False).users
    for _ in range(4):
        game = new_table(users=users, rounds=1)
        game.lock(white=SHIFTED, blue=UP, red=DOWN)
        game.move_on()
    owner = game.client("white")
    assert "/profile/over-time/" in owner.get("/players/Wanda/").text
    assert "/profile/over-time/" not in game.client("red").get("/players/Wanda/").text

    def ask():
        return owner.get("/profile/over-time/", headers=HTMX)

    assert "2 of 2 rounds" in words(first := ask())
    assert "hx-trigger" in first.text
    assert "hx-trigger" not in ask().text
    assert "+0.0 points a round, against shuffling 3 of 3 rounds beat the middle" in words(ask())
    assert Analysis.objects.count() == 3
    assert queries(ask) <= 8
