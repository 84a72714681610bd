"""Two matches that differ only in hidden cards must look the same, to the byte."""

import re

import pytest
from django.db import transaction

from games.actions import play
from games.actions.play import Move
from games.live import broadcast
from tests.table import DOWN, SHIFTED, UP, WORKED_ROUND, client_of, member, text_of

pytestmark = pytest.mark.usefixtures("clock")

# Each pair is the same for four tricks. Then one ends in a showdown, and the others in a win.
SHOWDOWN = {"blue": WORKED_ROUND["blue"], "red": WORKED_ROUND["red"]}
BLUE_WINS = {"blue": [1, 2, 4, 3, 6, 7, 8, 9, 10, 5], "red": [1, 3, 2, 4, 5, 6, 7, 8, 9, 10]}
RED_WINS = {"blue": [1, 2, 4, 3, 5, 6, 7, 8, 9, 10], "red": [1, 3, 2, 4, 6, 7, 8, 9, 10, 5]}


def body(response):
    # Django masks the form token afresh each time.
    return response.status_code, re.sub(
        r'(csrfmiddlewaretoken" value=")\w+', r"\1", text_of(response)
    )


@pytest.fixture
def compare(monkeypatch):
    """Plays each variant from the same start, and checks that the viewer is sent the same."""

    def compare(game, viewer, variants):
        client = game.client(viewer)
        paths = ["", "menu/", "seats/blue/", "seats/red/", "seats/white/"]
        paths += [
            f"rounds/{n}/{query}" for n in (1, 2, 3) for query in ("", "?trick=9", "?trick=11")
        ]
        paths = [game.url + path for path in paths]
        paths += ["/", "/players/", "/players/Rosa/", "/players/Wanda/", "/players/Boris/"]
        paths += [
            "/history/",
            "/history/?result=won",
            "/history/?result=lost",
            "/history/?state=finished",
        ]
        paths += ["/history.csv", "/history.json", "/accounts/data.json"]
        if viewer is None:
            paths.append(game.url + "tv/")
        seen = []
        for variant in variants:
            sent = []
            monkeypatch.setattr(broadcast, "_on_commit", sent.append)
            with transaction.atomic():
                variant()
                pages = {
                    (path, is_partial): body(
                        client.get(path, headers={"HX-Request": "true"} if is_partial else {})
                    )
                    for path in paths
                    for is_partial in (False, True)
                }
                transaction.set_rollback(True)
            room = [
                each[broadcast.room(game.code)]
                for each in sent
                if broadcast.room(game.code) in each
            ]
            seen.append(pages | {"frames": room})
        for other in seen[1:]:
            for key, expected in seen[0].items():
                assert other[key] == expected, key

    return compare


@pytest.mark.parametrize("viewer", ["white", None])
def test_a7_locked_hands_and_drafts_are_hidden_while_others_sort(table, compare, viewer):
    table.play_round()

    def variant(order):
        table.lock(blue=order)
        table.do(play.save_draft, "red", Move(2, order), time=1)

    compare(table, viewer, [lambda: variant(UP), lambda: variant(DOWN)])


@pytest.mark.parametrize("viewer", ["white", None])
@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("revealed", [0, 4])
def test_a7_tricks_totals_and_even_a_coming_showdown_are_hidden_until_turned_over(
    new_table, compare, viewer, rounds, revealed
):
    game = new_table(rounds=rounds)

    def variant(others):
        game.lock(white=UP, **others)
        if revealed:
            game.reveal("white", up_to=revealed)

    compare(
        game,
        viewer,
        [lambda others=others: variant(others) for others in (SHOWDOWN, BLUE_WINS, RED_WINS)],
    )


@pytest.mark.parametrize("viewer", ["white", None])
def test_a7_showdown_picks_are_hidden_until_all_are_in(table, compare, viewer):
    table.lock(**WORKED_ROUND)
    table.reveal()
    compare(table, viewer, [lambda: table.pick(blue=1, red=1), lambda: table.pick(blue=9, red=4)])


def test_a7_a_match_that_others_have_finished_is_not_spoiled_by_history_profiles_ratings_or_exports(
    new_table, compare
):
    earlier = new_table().play_out()
    game = new_table(users=earlier.users, rounds=1)

    def variant(others):
        game.lock(white=UP, **others)
        game.reveal("white", up_to=4)
        game.reveal("blue", "red")
        assert game.match.is_finished

    compare(game, "white", [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)])


def test_the_comparison_notices_a_card_that_is_shown(table, compare):
    def variant(others):
        table.lock(white=UP, **others)
        table.reveal("white", up_to=5)

    with pytest.raises(AssertionError):
        compare(table, "white", [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)])


def test_the_answer_to_a_tap_holds_that_trick_and_no_more(table):
    answers = set()
    table.client("white")  # signed in for good, not only until the rollback
    for others in (SHOWDOWN, BLUE_WINS):
        with transaction.atomic():
            table.lock(white=UP, **others)
            refusal = body(table.post("white", "lock", round=1, showdown=1, cards="5"))
            answers.add((refusal, body(table.post("white", "reveal", round=1, up_to=4))))
            transaction.set_rollback(True)
    assert len(answers) == 1


def test_a_watcher_sees_the_furthest_trick_that_any_player_has_turned_over(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("white", up_to=2)
    table.reveal("blue", up_to=6)
    assert "Trick 6 of 10" in table.page(None, "tv/")
    assert "Trick 6 of 10" in client_of(member("Eve")).get(table.url).text
    assert "Trick 2 of 10" in table.page("white")
