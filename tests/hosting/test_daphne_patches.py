"""Each flaw of daphne's, shown beside its patch. When one is gone, remove the patch."""

import socket
import sys
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from games.table.actions.away import AWAY_AFTER
from tests.hosting.open_files import run_out_of_files
from tests.server import ROOT, Server
from yooloo_site.hosting.patches.daphne_sockets import PING_AFTER, PONG_WITHIN

pytestmark = pytest.mark.servers

PATIENCE = 30  # seconds


@pytest.fixture(scope="module")
def daphne(tmp_path_factory):
    with ExitStack() as running:

        def start(kind, program="small_server.py", **environment):
            command = [sys.executable, Path(__file__).with_name(program), kind]
            folder = tmp_path_factory.mktemp(kind)
            server = Server(folder, from_scratch=True, PYTHONPATH=str(ROOT), **environment)
            server.launch(command)
            running.callback(server.kill)
            client = httpx.Client(base_url=server.wait_until_ready().url, trust_env=False)
            server.http = running.enter_context(client)
            server.http.timeout = PATIENCE
            server.consumer = "socket"
            return server

        yield start


@pytest.fixture(scope="module")
def running(daphne):
    return cache(daphne)


def for_one_test(server):
    """The server counts messages by the consumer's name, so each test takes another."""
    server.consumer = uuid4().hex
    server.log.write_text("")
    return server


@pytest.fixture
def plain(running):
    return for_one_test(running("plain"))


@pytest.fixture
def patched(running):
    return for_one_test(running("patched"))


def open_socket(server, answer_bytes=1, **options):
    address = f"ws://127.0.0.1:{server.port}/{answer_bytes}/{server.consumer}"
    return connect(address, proxy=None, close_timeout=0, **options)


def messages_acted_on(server):
    server.http.get(f"/set/{server.consumer}-reads")
    return int(server.http.get(f"/wait/{server.consumer}").text)


@pytest.mark.parametrize("how", ["raising", "quietly"])
def test_a_response_that_breaks_off_resets_the_connection(patched, how):
    with pytest.raises(httpx.ReadError):
        patched.http.get(f"/break/{how}")
    # Daphne's loop answers this one, so that has survived, and has logged the first on its way.
    assert patched.http.get("/crash/").status_code == 500
    assert ("in the response" in patched.log.read_text()) == (how == "raising")


def test_unpatched_a_response_that_breaks_off_leaves_the_client_waiting(plain):
    with pytest.raises(httpx.ReadTimeout):
        plain.http.get("/break/raising", timeout=2)


def test_unpatched_a_long_header_gets_no_answer(plain):
    with pytest.raises((httpx.RemoteProtocolError, httpx.ReadError)):
        plain.http.get("/set/x", headers={"Cookie": "x" * 17_000})


def test_unpatched_a_body_of_any_size_is_read(plain):
    assert plain.http.post("/set/x", content=b"x" * 2**22).status_code == 200


def test_unpatched_running_out_of_files_is_not_logged(daphne):
    plain = daphne("plain")  # of its own, since other tests leave it things to log later
    run_out_of_files(plain)
    assert plain.log.read_text() == ""


@pytest.mark.parametrize(
    ("flood", "cause"),
    [
        (["move"] * 200, "too many messages"),
        (["x" * 1000] * 20, "too much data"),
        (["move", ["x" * 600] * 2], "too large"),
    ],
    ids=["many", "much", "large"],
)
def test_nothing_that_waits_is_acted_on_once_a_flooding_socket_is_closed(patched, flood, cause):
    with open_socket(patched) as line:
        with suppress(ConnectionClosed):
            for message in flood:
                line.send(message)
        with pytest.raises(ConnectionClosed, match=cause):
            line.recv(PATIENCE)
    assert messages_acted_on(patched) == 0
    assert patched.log.read_text() == ""


def test_unpatched_a_whole_flood_waits_and_is_acted_on_after_the_close(plain):
    with open_socket(plain) as line:
        for _ in range(200):
            line.send("x" * 1000)
        assert line.ping().wait(PATIENCE)
    assert messages_acted_on(plain) == 200


def test_the_consumer_hears_of_a_silent_socket_that_answers_daphnes_ping(daphne):
    server = daphne("patched", PING_AFTER="0")
    server.http.get(f"/set/{server.consumer}-reads")
    with open_socket(server) as line:
        assert line.recv(PATIENCE) == b"x"


def test_unpatched_the_consumer_hears_of_no_pong(plain):
    with open_socket(plain) as line:
        line.pong()
        assert line.ping().wait(PATIENCE)
    assert messages_acted_on(plain) == 0


def test_a_silent_socket_is_pinged_well_before_its_player_counts_as_away():
    assert AWAY_AFTER.total_seconds() > PING_AFTER + PONG_WITHIN


def test_a_socket_is_kept_while_a_few_pushed_rounds_wait_to_be_sent(patched):
    with open_socket(patched, answer_bytes=80_000) as line:
        for _ in range(3):
            line.send("ask")
        assert line.ping().wait(PATIENCE)
        # It answers all three before any byte can leave.
        patched.http.get(f"/set/{patched.consumer}-reads")
        assert [len(line.recv(PATIENCE)) for _ in range(3)] == [80_000] * 3


def ask_and_never_read(server, line):
    for _ in range(30):
        line.send("ask")
    assert line.ping().wait(PATIENCE)
    server.http.get(f"/set/{server.consumer}-reads")


def test_a_socket_that_never_reads_is_dropped_and_its_questions_with_it(patched):
    with open_socket(patched, answer_bytes=500_000, max_queue=1) as line:
        ask_and_never_read(patched, line)
        assert messages_acted_on(patched) < 30
    assert patched.log.read_text() == ""


def test_unpatched_answers_pile_up_for_a_socket_that_never_reads(plain):
    with open_socket(plain, answer_bytes=500_000, max_queue=1) as line:
        ask_and_never_read(plain, line)
        assert plain.http.get(f"/set/{plain.consumer}").text == "30"


def crowd_in(server, stack):
    """More connections than Windows' select() takes. Returns the last."""
    address = ("127.0.0.1", server.port)
    return [stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(520)][
        -1
    ]


def test_on_windows_a_crowd_ends_daphne(daphne):
    plain = daphne("plain", "like_windows.py")
    with ExitStack() as stack:
        with suppress(ConnectionError):
            crowd_in(plain, stack)
        plain.process.wait(PATIENCE)
    assert "too many file descriptors in select()" in plain.log.read_text()


def test_on_windows_we_turn_away_the_last_of_a_crowd_and_serve_those_who_are_in(daphne):
    patched = daphne("patched", "like_windows.py")
    assert patched.http.get("/set/first").status_code == 200
    with ExitStack() as stack:
        with suppress(ConnectionResetError):
            assert crowd_in(patched, stack).recv(1) == b""
        assert patched.http.get("/set/again").status_code == 200
    [line] = patched.log.read_text().splitlines()
    assert "this system lets a process hold 480" in line
