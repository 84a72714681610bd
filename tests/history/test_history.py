import csv
import json
import re
from functools import partial
from io import StringIO

import pytest
import time_machine
from django.db import connection

from accounts import limits
from accounts.models import User
from games.models import Match, Seat
from games.table.actions import latecomers, leaving
from tests.game import (
    SHIFTED,
    UP,
    WORKED_ROUND,
    client_of,
    member,
    queries,
    sqlite_steps,
    text_of,
    words,
)


@pytest.fixture
def career(new_table):
    """Wanda won one, lost one without Boris, gave one up, and is playing one."""
    won = new_table(rounds=1).play_out(winner="white")
    users = won.users
    lost = new_table(rounds=1, users=users | {"blue": User.objects.create_guest("Sam")}).play_out()
    abandoned, running = new_table(users=users), new_table(users=users)
    leaving.end(abandoned.code)
    new_table(users=users, start=False)
    return {"won": won, "lost": lost, "abandoned": abandoned, "running": running}


def test_history_is_newest_first_and_filters_by_its_address(career):
    client, names = career["won"].client("white"), {g.code: name for name, g in career.items()}
    for query, expected in {
        "": "running abandoned lost won",
        "result=won": "won",
        "result=lost": "lost",
        "state=finished": "lost won",
        "state=running": "running",
        "state=abandoned": "abandoned",
        "opponent=boris+&state=finished": "won",
        "opponent=sam": "lost",
        "opponent=Wanda": "",
        "state=nonsense&result=won": "won",
    }.items():
        entries = client.get(f"/history/?{query}").context["page"].entries
        assert [names[entry.match.code] for entry in entries] == expected.split(), query


def test_a_row_says_who_won_and_by_how_much(career):
    page = words(career["won"].client("white").get("/history/"))
    assert re.search("Running .* Abandoned .* Rosa won by 55 .* You won by 55 ", page)


@pytest.mark.parametrize(
    ("started", "shown"),
    [("16T00:00", "Today"), ("15T23:59", "Yesterday"), ("14T23:59", "14 Jan 2030")],
)
def test_a_row_gives_date_players_and_rank(new_table, started, shown):
    game = new_table(rounds=1).play_out(winner="white")
    Match.objects.update(created_at=f"2030-01-{started}+01:00")
    with time_machine.travel("2030-01-16T12:00Z"):
        client = client_of(game.users["white"])
        client.cookies["zone"] = "Europe/Berlin"
        page = words(client.get("/history/"))
    assert f"Rank 1 of 3 {shown} · 55 points · 1 round Boris, Rosa" in page


def test_history_is_paged_and_keeps_its_filter(career, monkeypatch):
    monkeypatch.setattr("games.history.rows.PAGE", 1)
    client, before = career["won"].client("white"), career["lost"].match.pk
    assert (
        f'href="?state=finished&amp;before={before}"' in client.get("/history/?state=finished").text
    )
    page = client.get(f"/history/?state=finished&before={before}").context["page"]
    assert ([entry.match.code for entry in page.entries], page.older) == (
        [career["won"].code],
        None,
    )


def test_the_queries_have_a_ceiling_however_many_matches_there_are(career, new_table):
    client = career["won"].client("white")
    most = {"/history/": 7, "/": 14, "/players/Rosa/": 18, "/players/": 9}
    few = {path: queries(partial(client.get, path)) for path in most}
    for _ in range(4):
        new_table(users=career["won"].users, bots=3)
        new_table(users=career["won"].users, rounds=1).play_out()
    for path in most:
        assert queries(partial(client.get, path)) == few[path] <= most[path], path


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps.")
def test_the_matches_of_strangers_cost_a_page_nothing(career):
    client, stranger = career["won"].client("white"), member("Stranger")
    paths = ["/history/", "/", "/players/Rosa/"]
    few = {path: sqlite_steps(partial(client.get, path)) for path in paths}
    matches = Match.objects.bulk_create(
        Match(code=f"old{number}", state="finished") for number in range(2000)
    )
    Seat.objects.bulk_create(Seat(match=m, user=stranger, colour="red", rank=1) for m in matches)
    for path in paths:
        assert sqlite_steps(partial(client.get, path)) <= 1.1 * few[path], path


@pytest.fixture
def worked(new_table):
    guests = {
        "blue": User.objects.create_guest("=1+1"),
        "red": User.objects.create_guest('Zoë "李";@x'),
    }
    game = new_table(users={"white": member("Ann"), **guests}, rounds=1)
    game.lock(**WORKED_ROUND)
    game.pick(white=10, blue=10, red=4)
    return game


def test_the_json_export_holds_every_card(worked):
    (match,) = json.loads(text_of(worked.client("white").get("/history.json")))["matches"]
    assert [(p["name"], p["score"], p["rank"]) for p in match["players"]] == [
        ("Ann", 0, 3),
        ("=1+1", 22, 2),
        ('Zoë "李";@x', 33, 1),
    ]
    assert match["rounds"] == [
        {
            "number": 1,
            "orders": list(WORKED_ROUND.values()),
            "showdowns": [[10, 10, 4]],
            "points": [0, 22, 33],
            "pot": 0,
            "stand_ins": [False] * 3,
            "sorted_by_you": [True, False, False],
        }
    ]


def test_an_export_tells_whose_cards_they_were_when_a_seat_has_changed_hands(new_table):
    game, lea = new_table(rounds=3), member("Lea")
    game.play_round()
    game.do(leaving.leave, "red")
    latecomers.ask_for_seat(game.code, lea)
    game.do(latecomers.answer, "white", game.seat("red").pk, grant=True)
    rosa, game.users["red"] = game.users["red"], lea
    game.play_out()
    for user, own in ((rosa, [True, False, False]), (lea, [False, True, True])):
        (match,) = json.loads(text_of(client_of(user).get("/history.json")))["matches"]
        assert [played["sorted_by_you"][2] for played in match["rounds"]] == own


def test_the_standings_link_to_no_profile_that_is_gone(new_table):
    game = new_table(rounds=1).play_out()
    User.objects.filter(username="Rosa").update(is_active=False)
    page = game.get("white").text
    assert ("/players/Boris/" in page, "/players/Rosa/" in page) == (True, False)


def test_an_export_follows_the_filter_across_batches(career, monkeypatch):
    monkeypatch.setattr("games.history.exports.BATCH", 1)
    exported = json.loads(
        text_of(career["won"].client("white").get("/history.json?state=finished"))
    )
    assert [match["code"] for match in exported["matches"]] == [
        career["lost"].code,
        career["won"].code,
    ]


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("de", ";")])
def test_the_csv_export_keeps_accents_and_makes_no_formula(worked, language, delimiter):
    text = text_of(
        worked.client("white").get("/history.csv", headers={"Accept-Language": language})
    )
    assert text.startswith("\ufeff")
    rows = list(csv.DictReader(StringIO(text[1:]), delimiter=delimiter))
    assert [row["player"] for row in rows] == ["Ann", "'=1+1", 'Zoë "李";\'@x']
    assert [
        rows[2][name] for name in ("slot_2", "showdown_1", "showdown_2", "points", "match_rank")
    ] == ["3", "4", "", "33", "1"]


def test_a_profile_of_a_worked_career(new_table):
    game = new_table().play_out(winner="red")
    new_table(users=game.users, rounds=1).play_out(winner="white")
    response = game.client("white").get("/players/rosa/")
    page, habits = words(response), response.context["profile"].habits
    assert "Matches 2 Wins 1 Points per round 50.0" in page
    # Ten hands alike and one that shares no slot: in a row, within a match, always the same.
    assert "An open book" in page
    assert [percent for percent, _shade in dict(habits.heat)[10]] == [0] * 8 + [91, 9]
    assert "Level at 1 to 1" in page


def test_with_too_few_rounds_a_profile_says_so_and_a_stand_ins_rounds_do_not_count(
    new_table, clock
):
    game = new_table(rounds=3)
    game.lock(white=UP, red=SHIFTED)
    clock.run_out(game)
    while game.stored.round(1).result.needs_showdown:
        game.pick(white=1, blue=2, red=3)
    game.move_on()
    game.play_out()
    assert "Too early to tell Habits show after 10 rounds of finished matches. So far: 2." in words(
        game.client("white").get("/players/Boris/")
    )


def test_a_profile_links_only_to_matches_that_the_viewer_played_in(career):
    page = career["won"].client("blue").get("/players/Wanda/").text
    assert (career["won"].code in page, career["lost"].code in page) == (True, False)
    assert "/m/" not in client_of(None).get("/players/Wanda/").text


def test_anyone_can_opt_out_of_the_leaderboard(new_table):
    game = new_table(rounds=1).play_out(winner="red")
    assert "1 Rosa 1 rated match" in words(client_of(None).get("/players/"))
    game.client("red").post("/accounts/", {"username": "Rosa"})
    assert "Rosa" not in words(client_of(None).get("/players/"))
    assert "Rating" not in words(client_of(None).get("/players/Rosa/"))


def test_a_player_has_one_download_at_a_time_and_sixty_an_hour(table, clock):
    me = table.client("white")
    running = me.get("/history.csv")
    assert "still running" in words(me.get("/accounts/data.json"))
    assert text_of(table.client("blue").get("/history.json"))
    text_of(running)
    for _ in range(58):
        limits.DOWNLOADS.spend(table.users["white"].pk)
    assert "matches" in json.loads(text_of(me.get("/history.json")))
    assert "very often. Try again in 60 minutes." in words(me.get("/history.json"))


def test_a_download_whose_process_died_blocks_the_next_for_two_minutes_at_most(table, clock):
    me = table.client("white")
    me.get("/history.csv")
    clock.jump(minutes=2)
    assert me.get("/history.csv").status_code == 200
