"""One site in two processes, on PostgreSQL and Redis."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
from websockets.exceptions import InvalidStatus

from tests.game import DOWN, SHIFTED
from tests.hosting.player import finish, sit_down
from tests.hosting.sites import SERVE, refusal
from tests.server import ROOT

pytestmark = pytest.mark.servers

KEY = "one key for every process, and long enough to go without a warning"

WITH_A_WRONG_CLOCK = """
import time, time_machine
from yooloo_site.cli import main
with time_machine.travel(time.time() + {seconds}):
    main()
"""


@pytest.fixture(scope="module")
def settings_for_all(migrated_postgresql, redis):
    database = migrated_postgresql()
    return {"DATABASE_URL": database, "REDIS_URL": redis.url, "YOOLOO_SECRET_KEY": KEY}


@pytest.fixture(scope="module")
def running(new_shared_site, settings_for_all):
    """Started in the same instant."""
    launched = [new_shared_site(**settings_for_all).launch() for _ in range(2)]
    for server in launched:
        said = server.wait_until_ready().log.read_text().splitlines()
        # On a busy machine, one waits long enough for the other to say so.
        assert [line for line in said if "Waiting for another process" not in line] == []
    return launched


@pytest.fixture
def servers(running):
    for server in running:
        server.log.write_text("")
    return running


@pytest.fixture
def players(servers, new_player):
    """Ann is served by one process, Ben and Cy by the other."""
    one, other = servers
    seated = sit_down(new_player(one), new_player(other), new_player(other))
    return [player.listen() for player in seated]


def health(player):
    response = httpx.get(f"{player.origin}/healthz", trust_env=False, verify=False, timeout=30)
    return response.status_code, response.text.strip()


def crowd(server):
    """Many more requests at once than the pool has connections."""
    with httpx.Client(trust_env=False, timeout=30) as client, ThreadPoolExecutor(40) as threads:
        answers = threads.map(client.get, [f"{server.url}/players/"] * 80)
        return {answer.status_code for answer in answers}


def test_players_on_different_processes_see_each_others_moves(servers, players):
    ann, ben, cy = players
    ann.lock()
    ben.hears_that_done_are(1)
    ben.lock()
    ann.hears_that_done_are(2)
    finish(cy.go_to(servers[0]), ann.go_to(servers[1]), ben)
    assert [server.log.read_text() for server in servers] == ["", ""]


def test_a_club_its_talk_and_tricks_turned_together_cross_between_processes(servers, new_player):
    ann, ben, cy = (new_player(servers[number]) for number in (0, 1, 1))
    club = ann.table = ann.post("/clubs/new/", club="Thursdays", name="Ann").headers["Location"]
    ann.sees()
    ann.listen().ping()
    ann.hears(lambda news: news["type"] == "pong")
    for player, name in ((ben, "Ben"), (cy, "Cy")):
        player.post(club, name=name)
        player.sees(club)
        ann.hears(lambda news, name=name: name in news.get("regions", {}).get("here", ""))

    for player in (ann, ben, cy):
        player.table = player.post(f"{club}start/").headers["Location"]
        player.listen()
    ann.does("settings", rounds=1, pace=0, together="on")
    ann.does("start")
    ann.socket.send(json.dumps({"type": "react", "reaction": "hmm"}))
    assert ben.hears(lambda news: news["type"] == "reacted")["name"] == "Ann"
    ben.tries("say", text="Good luck")
    ann.hears(lambda news: news["type"] == "said")
    assert "Good luck" in ann.sees(f"{ann.table}lines/")

    ben.lock()
    cy.lock()
    ann.lock(SHIFTED)
    for trick in range(1, 10):
        ann.does("reveal", round=1, up_to=trick)
    ben.hears(lambda news: news.get("trick") == 9)
    ben.does("reveal", round=1, up_to=10)
    ann.hears(lambda news: news.get("trick") == 10)
    assert "won 1 of 1 51.0" in cy.sees(club)
    assert [server.log.read_text() for server in servers] == ["", ""]


def test_live_updates_resume_after_redis_restarts(servers, players, redis, new_player):
    ann, ben, cy = players
    bystanders = [new_player(server).host().listen() for server in servers]
    redis.crash()
    for player in (ann, ben):
        player.hears(lambda news: news["type"] == "fetch")
    assert health(ann) == (200, "degraded: Redis unavailable")
    ann.lock()
    ann.socket.close()  # the last in this room in her process, and Redis cannot be told
    with pytest.raises(InvalidStatus):
        ann.listen()

    redis.start()
    for bystander in bystanders:
        bystander.hears(lambda news, player=bystander: health(player) == (200, "ok"))
    ann.listen()
    ben.lock()
    for player in (ann, cy):
        player.hears_that_done_are(2)
    finish(cy, ann, ben)
    assert not any("Traceback" in server.log.read_text() for server in servers)


def test_no_move_is_lost_and_live_updates_resume_after_postgresql_crashes(
    servers, players, postgresql
):
    ann, ben, cy = players
    ann.lock()
    postgresql.crash()
    try:
        assert health(ann) == (503, "database unavailable")
        answer = ben.tries("lock", round=1, cards=" ".join(map(str, DOWN)))
        with pytest.raises(InvalidStatus):
            cy.listen()
    finally:
        postgresql.start()
    assert answer.status_code == 503
    assert "cannot use its database just now" in answer.text

    ben.lock()
    ann.hears_that_done_are(2)
    assert health(ben) == (200, "ok")
    finish(cy, ann, ben)
    for server in servers:
        assert "Traceback" not in (log := server.log.read_text()), log


@pytest.mark.parametrize("seconds", [60, -60])
def test_a_machine_whose_clock_is_wrong_shifts_no_deadline_and_sets_true_ones(
    servers, settings_for_all, new_site, new_player, seconds
):
    def clock_of(player):
        with psycopg.connect(settings_for_all["DATABASE_URL"]) as database:
            query = "SELECT deadline, now() FROM games_match WHERE code = %s"
            return database.execute(query, [player.table.split("/")[2]]).fetchone()

    ann, ben = new_player(servers[0]).host(rounds=3), new_player(servers[0])
    ben.table = ann.table
    ben.does("join", name="Ben")
    ann.does("add-bot")
    ann.does("settings", rounds=3, pace=90)
    ann.does("start")
    deadline, _now = clock_of(ann)

    wrong = new_site(**settings_for_all, PYTHONPATH=str(ROOT))
    wrong.program = (sys.executable, "-c", WITH_A_WRONG_CLOCK.format(seconds=seconds))
    ben.go_to(wrong.start()).listen().ping()
    ben.hears(lambda news: news["type"] == "pong")
    ann.lock()
    unchanged, before = clock_of(ann)
    assert unchanged == deadline

    ben.lock()
    deadline, after = clock_of(ann)
    # The next round has its 90 seconds, and 30 for turning the tricks.
    assert (deadline - after).total_seconds() - 1 < 120 < (deadline - before).total_seconds() + 1


def test_a_crowd_shares_the_pool_and_finds_it_whole_after_a_restart(
    servers, settings_for_all, postgresql, new_player
):
    assert crowd(servers[0]) == {200}
    name = settings_for_all["DATABASE_URL"].rpartition("/")[2]
    sessions = f"FROM pg_stat_activity WHERE datname = '{name}'"
    [(connections,)] = postgresql.ask(f"SELECT count(*) {sessions}")
    assert connections <= 2 * (4 + 9)  # threads for pages, and for background jobs

    postgresql.ask(f"SELECT pg_terminate_backend(pid, 5000) {sessions}")
    assert "Leaderboard" in new_player(servers[0]).sees("/players/")


def test_a_process_that_cannot_work_with_the_others_says_so(
    servers, new_site, settings_for_all, call
):
    third = new_site(**settings_for_all | {"REDIS_URL": ""})
    done = call(third, *SERVE)
    assert done.returncode == 0
    assert "Give every process the same REDIS_URL and YOOLOO_SECRET_KEY" in done.stderr


def test_a_process_with_another_key_does_not_start(
    servers, new_site, new_player, settings_for_all, call
):
    new_player(servers[0]).host()
    third = new_site(**settings_for_all | {"YOOLOO_SECRET_KEY": KEY[::-1]})
    assert "Set YOOLOO_SECRET_KEY to the earlier key" in refusal(call(third, *SERVE))
