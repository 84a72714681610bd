"""Crowds, and a database that fails, against a real server. `bench/` has the full-size ones."""

import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.game import UP
from tests.hosting.player import finish, sit_down

pytestmark = pytest.mark.servers


def status_of(site, name):
    status = Path(f"/proc/{site.process.pid}/status")
    if not status.exists():
        pytest.skip("This test reads the server's figures from /proc.")
    return int(re.search(rf"{name}:\s+(\d+)", status.read_text())[1])


def at_once(act, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(act, items))


def test_thirty_people_sign_up_and_in_at_once_in_little_memory(new_site, new_player):
    site = new_site().start()
    people = {f"Player {number}": new_player(site) for number in range(30)}
    at_once(lambda name: people[name].sign_up(name), people)
    answers = at_once(lambda name: people[name].sign_in(name).status_code, people)
    assert answers == [302] * 30
    assert status_of(site, "VmHWM") < 250_000


def test_a_crowd_of_pages_takes_no_more_threads_and_costs_no_move(new_site, new_player):
    site = new_site().start()
    ann, _ben, _cat = sit_down(*(new_player(site) for _ in range(3)))
    with ExitStack() as stack:
        crowd = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", site.port, timeout=60)))
            for _ in range(300)
        ]
        for visitor in crowd:
            visitor.request("GET", "/rules/")
        ann.lock()
        threads = status_of(site, "Threads")
        assert {visitor.getresponse().status for visitor in crowd} <= {200, 503}
    assert threads <= 40
    assert "Your cards are locked." in ann.sees()


@pytest.fixture(scope="module")
def on_postgresql(new_shared_site, migrated_postgresql):
    # A thread that has yet to connect must hang as the others do, and not give up sooner.
    return new_shared_site(DATABASE_URL=f"{migrated_postgresql()}?connect_timeout=60").start()


@contextmanager
def frozen(postgresql):
    first = int((postgresql.folder / "postmaster.pid").read_text().split()[0])
    processes = [first, *(pid for (pid,) in postgresql.ask("SELECT pid FROM pg_stat_activity"))]

    def tell(number):
        for pid in processes:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    tell(signal.SIGSTOP)
    try:
        yield
    finally:
        tell(signal.SIGCONT)


def test_a_move_is_refused_while_postgresql_is_frozen_and_made_once_afterwards(
    on_postgresql, new_player, postgresql
):
    ann, ben, cat = sit_down(*(new_player(on_postgresql) for _ in range(3)))
    with frozen(postgresql):
        refusal = ann.tries("lock", round=1, cards=",".join(map(str, UP)))
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        assert "may still go through" in refusal.text
        assert ann.http.get("/healthz").status_code == 503
    finish(cat, ann, ben)


def test_a_download_breaks_off_when_the_database_fails_under_it(
    on_postgresql, new_player, postgresql
):
    ann, *others = sit_down(*(new_player(on_postgresql) for _ in range(3)))
    finish(ann, *others)
    with psycopg.connect(on_postgresql.environment["DATABASE_URL"]) as other:
        other.execute("LOCK TABLE games_playedcard")  # the export gets as far as the first cards
        with ann.http.stream("GET", "/history.json") as download:
            assert download.status_code == 200
            second = ann.http.get("/history.csv")
            assert (second.status_code, "still running" in second.text) == (429, True)
            waiting = "FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
            while not postgresql.ask(f"SELECT pg_terminate_backend(pid) {waiting}"):
                pass
            with pytest.raises((httpx.ReadError, httpx.RemoteProtocolError)):
                download.read()
    assert ann.http.get("/history.json").json()["matches"]
