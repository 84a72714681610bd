"""Two matches that differ only in hidden cards must look the same, to the byte."""

import json
import re

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from games.clubs.actions import evenings
from games.clubs.models import Club
from games.table.actions import lobby, play
from games.table.actions.play import Move
from games.table.live import broadcast
from games.table.live.room import round_news
from tests.game import (
    DOWN,
    SHIFTED,
    UP,
    WORKED_ROUND,
    Game,
    client_of,
    member,
    text_of,
    without_spoilers,
)
from tests.routes.test_every_route import READS, address, club_of

pytestmark = pytest.mark.usefixtures("clock")

# Each pair is the same for four tricks. Then one ends in a showdown, and the others in a win.
SHOWDOWN = {"blue": WORKED_ROUND["blue"], "red": WORKED_ROUND["red"]}
BLUE_WINS = {"blue": [1, 2, 4, 3, 6, 7, 8, 9, 10, 5], "red": [1, 3, 2, 4, 5, 6, 7, 8, 9, 10]}
RED_WINS = {"blue": [1, 2, 4, 3, 5, 6, 7, 8, 9, 10], "red": [1, 3, 2, 4, 6, 7, 8, 9, 10, 5]}


# What a route can be asked beyond its address.
ROUNDS = [{"number": number} for number in (1, 2, 3)]
ARGUMENTS = {
    "round": ROUNDS,
    "orders": [{"colour": colour} for colour in ("white", "blue", "red")],
    "habit": [{"colour": "blue"}],
    "player": [{"name": name} for name in ("Wanda", "Boris", "Rosa")],
}
HAS_PARTS = re.compile(r"/$|/m/|/clubs/\w{8}")  # for htmx
FILTERS = ["?result=won", "?result=lost", "?state=finished", "?state=running"]
QUERIES = {
    "round": ["?trick=9", "?trick=11"],
    "history": FILTERS,
    "history_json": FILTERS,
    "club": ["?scores=tonight", "?scores=all"],
    "lines": ["?at=9"],
}


def every_path(game):
    """Every route that shows something, so that a new one is compared without being thought of."""
    return [
        address(name, game, **arguments) + query
        for name in READS
        for arguments in ARGUMENTS.get(name, [{}])
        for query in ["", *QUERIES.get(name, [])]
        if name != "health"  # it reads on a connection of its own, which waits for this one
    ]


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
        if not Club.objects.exists():
            club_of(game)
        client, user, seen = game.client(viewer), game.users.get(viewer), []
        groups = [broadcast.room(game.code), *([broadcast.inbox(user.pk)] if user else [])]
        paths = [p for p in every_path(game) if not (spoilers and user and p.endswith("/tv/"))]
        requests = [(path, {}) for path in [*paths, *also]]
        requests += [(path, {"HX-Request": "true"}) for path in paths if HAS_PARTS.match(path)]
        for variant in variants:
            pushes, pages = [], {}
            client.cookies.pop("messages", None)  # left over from the walk before
            monkeypatch.setattr(broadcast, "_on_commit", pushes.extend)
            with transaction.atomic():
                rewind_ids()
                variant()
                for path, headers in requests:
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


def revenge_at_a_club(new_table):
    """One round, after one that red has won."""
    users = new_table(start=False).users
    club = club_of(Game("", users))
    first = Game(evenings.start(club, users["white"]).code, users)
    for colour in ("blue", "red"):
        first.do(lobby.join, colour, colour)
    first.do(lobby.change_settings, "white", 1, 90, together=False)
    first.do(lobby.start, "white")
    game = first.play_out().revenge()
    assert club.matches.count() == 2
    return game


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


@pytest.mark.parametrize("viewer", ["white", None])
@pytest.mark.parametrize("rounds", [1, 3])
@pytest.mark.parametrize("revealed", [0, 4])
def test_tricks_totals_and_even_a_coming_showdown_are_hidden_until_turned_over(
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
        spoilers=True,
    )


@pytest.mark.parametrize("viewer", ["white", None])
def test_showdown_picks_are_hidden_until_all_are_in(table, compare, viewer):
    table.lock(**WORKED_ROUND)
    table.reveal()
    compare(table, viewer, [lambda: table.pick(blue=1, red=1), lambda: table.pick(blue=9, red=4)])


def test_a_match_that_others_have_finished_is_not_spoiled_by_home_history_series_club_or_exports(
    new_table, compare
):
    game = revenge_at_a_club(new_table)

    def variant(others):
        game.lock(white=UP, **others)
        game.reveal("white", up_to=4)
        game.reveal("blue", "red")
        assert game.match.is_finished

    variants = [lambda: variant(BLUE_WINS), lambda: variant(RED_WINS)]
    compare(game, "white", variants, spoilers=True, also=[game.match.rematch_of.get_absolute_url()])


def test_the_revenge_of_a_match_does_not_tell_its_winner_to_someone_who_is_still_turning_it_over(
    new_table, compare, monkeypatch
):
    game = revenge_at_a_club(new_table)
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


def test_a_showdown_is_hidden_until_it_is_turned_over(new_table, compare):
    game = new_table(rounds=1)
    game.lock(**WORKED_ROUND)
    variants = [lambda red=red: game.pick_only(white=10, blue=4, red=red) for red in (4, 10, 9)]
    for viewer in ("white", None):
        compare(game, viewer, variants, spoilers=True)


def test_what_a_quicker_player_says_waits_for_the_slower_one(table, compare):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("blue")
    table.client("blue")

    def say(text):
        assert table.post("blue", "say", text=text).status_code == 204

    compare(table, "white", [lambda: say("Rosa took it all"), lambda: say("Mine")], spoilers=True)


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


def test_the_comparison_notices_a_card_that_is_shown(table, compare):
    def variant(others):
        table.lock(white=UP, **others)
        table.reveal("white", up_to=5)

    with pytest.raises(AssertionError):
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
