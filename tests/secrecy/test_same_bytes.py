"""Two matches that differ only in hidden cards must look the same, to the byte."""

import json
import re

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from accounts.models import User
from games.clubs.models import Club
from games.reports.models import Report
from games.table.actions import play
from games.table.actions.play import Move
from games.table.live import broadcast
from games.table.live.room import round_news
from tests.accounts.signing_in import at_the_desk, with_password
from tests.game import (
    DOWN,
    SHIFTED,
    UP,
    WORKED_ROUND,
    client_of,
    member,
    text_of,
    without_spoilers,
)
from tests.reports.moves import report_line, say
from tests.routes.test_every_route import address
from tests.secrecy.asking import DESK, every_request

pytestmark = pytest.mark.usefixtures("clock")

# Against white's 1 to 10. These three are the same for four tricks, and the first ends in a
# showdown. The second differs from it in each later card of blue and red, and in all three totals.
SHOWDOWN = {"blue": WORKED_ROUND["blue"], "red": WORKED_ROUND["red"]}
RED_WINS = {"blue": [1, 2, 4, 3, 6, 5, 7, 9, 10, 8], "red": [1, 3, 2, 4, 7, 8, 9, 10, 5, 6]}
BLUE_WINS = {"blue": [1, 2, 4, 3, 6, 7, 8, 9, 10, 5], "red": [1, 3, 2, 4, 5, 6, 7, 8, 9, 10]}
# This differs from the showdown in each of their cards, from the first trick on.
RED_WINS_AT_ONCE = {"blue": [2, 1, 3, 4, 6, 5, 7, 9, 10, 8], "red": [3, 4, 1, 2, 7, 8, 9, 10, 5, 6]}


def body(response):
    # Django masks the form token afresh each time.
    text = re.sub(r'(csrfmiddlewaretoken"\s+value=")\w+', r"\1", text_of(response))
    return response.status_code, response.get("Location"), text


def rewind_ids():
    """A rollback does not do that on PostgreSQL, and each variant's new rows need the same ids."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
            cursor.execute(statement)


@pytest.fixture
def compare(monkeypatch):
    """Plays each variant from the same start, and checks that the viewer is sent the same.

    With `spoilers`, the variants differ in resolved tricks. Those may lie inert in the table's
    page and in its push, and whoever opens the TV's address is a watcher.
    """

    def compare(game, viewer, variants, spoilers=False, also=()):
        client, user, seen = game.client(viewer), game.users.get(viewer), []
        groups = [broadcast.room(game.code), *([broadcast.inbox(user.pk)] if user else [])]
        for variant in variants:
            pushes, pages = [], {}
            client.cookies.pop("messages", None)  # left over from the walk before
            monkeypatch.setattr(broadcast, "_on_commit", pushes.extend)
            with transaction.atomic():
                rewind_ids()
                variant()
                for path, headers in [*every_request(game), *((path, {}) for path in also)]:
                    if spoilers and user and path.endswith("/tv/"):
                        continue
                    *head, text = body(client.get(path, headers=headers))
                    is_the_table = spoilers and path.endswith((game.url, "/tv/"))
                    pages[path, *headers] = head, shown_of(text) if is_the_table else text
                for language, text in pushed_round(game).items():
                    pages["push", language] = shown_of(text) if spoilers else text
                transaction.set_rollback(True)
            seen.append(pages | {group: [m for g, m in pushes if g == group] for group in groups})
        for other in seen[1:]:
            for key, expected in seen[0].items():
                assert other[key] == expected, key

    return compare


@pytest.fixture
def revenge(club_table):
    """One round, after one that red has won."""
    game = club_table(rounds=1).play_out().revenge()
    assert Club.objects.get().matches.count() == 2
    return game


@pytest.fixture
def table(club_table):
    return club_table()


def pushed_round(game):
    """Rendered as late as can be, when the most secrets lie on the table."""
    number = game.stored.rounds_resolved
    pushes = round_news(game.code, 0, number, ["en", "de"]) if number else {}
    return {
        language: "\n".join(map(str, json.loads(text).values()))
        for language, text in pushes.items()
    }


def shown_of(markup):
    return without_spoilers(markup).split()


@pytest.mark.parametrize("viewer", ["white", None])
def test_locked_hands_and_drafts_are_hidden_while_others_sort(table, compare, viewer):
    table.play_round()

    def variant(order):
        table.lock(blue=order)
        table.do(play.save_draft, "red", Move(2, order), time=1)

    compare(table, viewer, [lambda: variant(UP), lambda: variant(DOWN)])


@pytest.mark.parametrize(
    ("viewer", "rounds", "revealed"),
    [("white", 1, 0), ("white", 1, 4), ("white", 3, 4), (None, 3, 0), (None, 1, 4)],
)
def test_tricks_totals_and_even_a_coming_showdown_are_hidden_until_turned_over(
    club_table, compare, viewer, rounds, revealed
):
    game, win = club_table(rounds), RED_WINS if revealed else RED_WINS_AT_ONCE

    def variant(others):
        game.lock(white=UP, **others)
        if revealed:
            game.reveal("white", up_to=revealed)

    compare(game, viewer, [lambda: variant(SHOWDOWN), lambda: variant(win)], spoilers=True)


@pytest.mark.parametrize("viewer", ["white", None])
def test_showdown_picks_are_hidden_until_all_are_in(table, compare, viewer):
    table.lock(**WORKED_ROUND)
    table.reveal()
    compare(table, viewer, [lambda: table.pick(blue=1, red=1), lambda: table.pick(blue=9, red=4)])


def test_a_match_that_others_have_finished_is_not_spoiled_by_home_history_series_club_or_exports(
    revenge, compare
):
    game = revenge

    def variant(others):
        game.lock(white=UP, **others)
        game.reveal("white", up_to=4)
        game.reveal("blue", "red")
        assert game.match.is_finished

    variants = [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)]
    compare(game, "white", variants, spoilers=True, also=[game.match.rematch_of.get_absolute_url()])


def test_the_revenge_of_a_match_does_not_tell_its_winner_to_someone_who_is_still_turning_it_over(
    revenge, compare, monkeypatch
):
    game = revenge
    monkeypatch.setattr("games.codes.new", lambda: "KM47TX")

    def variant(others):
        game.lock(white=UP, **others)
        game.reveal("blue")
        game.revenge("blue")

    variants = [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)]
    compare(game, "white", variants, spoilers=True, also=["/m/KM47TX/", "/m/KM47TX/seats/blue/"])


@pytest.mark.parametrize("first_round", [WORKED_ROUND, {"white": UP, "blue": UP, "red": SHIFTED}])
def test_the_tricks_that_a_slow_player_is_sent_hold_nothing_of_what_is_open(
    table, compare, first_round
):
    table.lock(**first_round)

    def variant(order):
        if table.stored.latest.showdown:
            table.pick(blue=order[0])
        else:
            table.move_on("blue")
            table.lock(blue=order)

    assert "<template" in table.get("white").text
    compare(table, "white", [lambda: variant(UP), lambda: variant(DOWN)])


def test_the_push_holds_nobodys_next_hand_and_each_lock_is_answered_with_its_own(table, settings):
    table.lock(white=UP, blue=UP)
    answer = table.post("red", "lock", stage="sort-1-0", round=1, cards=" ".join(map(str, SHIFTED)))
    push = pushed_round(table)
    table.move_on()
    dealt = {colour: table.view(colour).own_cards()[0] for colour in table.users}
    assert re.findall(r'data-cards="(.*?)"', answer.text) == [",".join(map(str, dealt["red"]))]
    settings.SECRET_KEY = "another key, and so other shuffles"
    assert table.view("red").own_cards()[0] != dealt["red"]
    assert pushed_round(table) == push


@pytest.mark.parametrize("viewer", ["white", None])
def test_a_showdown_and_whether_another_follows_are_hidden_until_it_is_turned_over(
    club_table, compare, viewer
):
    game = club_table(rounds=1)
    game.lock(**WORKED_ROUND)
    variants = [
        lambda: game.pick_only(white=10, blue=4, red=9),
        lambda: game.pick_only(white=10, blue=10, red=10),
    ]
    compare(game, viewer, variants, spoilers=True)


def test_what_a_quicker_player_has_seen_and_says_waits_for_the_slower_one(table, compare):
    table.client("blue")  # signed in for good, not only until the rollback

    def variant(others, text):
        table.lock(white=UP, **others)
        table.reveal("blue")
        assert table.post("blue", "say", text=text).status_code == 204

    variants = [lambda: variant(BLUE_WINS, "Mine"), lambda: variant(RED_WINS_AT_ONCE, "Rosa won")]
    compare(table, "white", variants, spoilers=True)


def test_the_desk_shows_an_owner_who_plays_no_card_and_no_line_ahead_of_theirs(club_table, compare):
    game = club_table(rounds=1)
    wanda, boris = with_password(game.users["white"]), game.users["blue"]
    User.objects.filter(pk=wanda.pk).update(is_superuser=True, is_staff=True)
    owner = at_the_desk(game.client("white"))
    for colour in ("blue", "red"):
        game.client(colour)  # signed in for good, not only until the rollback
    pages = [address(name, game, pk=boris.pk) for name in DESK if name != "desk_door"]
    assert {owner.get(page).status_code for page in pages} == {200}

    def variant(others, text):
        game.lock(white=UP, **others)
        game.reveal("blue", "red")
        report_line(game, "red", say(game, "blue", text))
        assert Report.objects.filter(person=boris).exists()

    variants = [lambda: variant(BLUE_WINS, "Mine"), lambda: variant(RED_WINS_AT_ONCE, "Rosa won")]
    compare(game, "white", variants, spoilers=True, also=pages)


def test_no_push_tells_whether_someones_last_trick_ended_the_match(new_table, monkeypatch):
    game, heard = new_table(rounds=1), []
    groups = (broadcast.room(game.code), broadcast.inbox(game.users["white"].pk))
    for others in (SHOWDOWN, BLUE_WINS):
        pushes = []
        monkeypatch.setattr(broadcast, "_on_commit", pushes.extend)
        with transaction.atomic():
            game.lock(white=UP, **others)
            game.reveal("blue")
            transaction.set_rollback(True)
        heard.append([push for push in pushes if push[0] in groups])
    assert heard[0] == heard[1] != []


def test_the_comparison_notices_a_card_that_is_shown(table, compare, monkeypatch):
    monkeypatch.setattr("tests.secrecy.asking.READS", ["match"])

    def variant(others):
        table.lock(white=UP, **others)
        table.reveal("white", up_to=5)

    with pytest.raises(AssertionError, match=table.url):
        compare(
            table, "white", [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)], spoilers=True
        )


def test_the_answer_to_a_tap_shows_that_trick_and_no_more(table):
    answers = set()
    table.client("white")  # signed in for good, not only until the rollback
    for others in (SHOWDOWN, BLUE_WINS):
        with transaction.atomic():
            table.lock(white=UP, **others)
            answers.add(tuple(shown_of(body(table.post("white", "reveal", round=1, up_to=4))[-1])))
            transaction.set_rollback(True)
    assert len(answers) == 1


def test_a_watcher_sees_the_furthest_trick_that_any_player_has_turned_over(table):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("white", up_to=2)
    table.reveal("blue", up_to=6)
    assert "Trick 6 of 10" in table.page(None, "tv/")
    assert "Trick 6 of 10" in client_of(member("Eve")).get(table.url).text
    assert "Trick 2 of 10" in table.page("white")
