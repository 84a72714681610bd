"""The server itself refuses what is too large, before it has to hold it."""

import json
import re
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.hosting.open_files import run_out_of_files
from tests.hosting.sites import site_in

pytestmark = pytest.mark.servers

LIMIT = 64 * 1024
MEGABYTE = b"x" * 2**20
TOO_BIG = 1009


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = site_in(tmp_path_factory.mktemp("site")).start()
    yield site
    site.stop()
    assert site.log.read_text() == ""


def peak_megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status")
    if not status.exists():
        pytest.skip("This test reads the server's memory from /proc.")
    return int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) / 1024


@pytest.mark.parametrize(("size", "status"), [(LIMIT, 403), (LIMIT + 1, 413)])
def test_a_body_may_be_64_kilobytes(site, new_player, size, status):
    assert new_player(site).http.post("/new/", content=b"x" * size).status_code == status


def test_a_small_chunked_body_reaches_the_site(site, new_player):
    assert new_player(site).http.post("/new/", content=iter([b"a", b"b"])).status_code == 403


def test_a_large_body_is_refused_before_any_of_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as client:
        client.sendall(
            b"POST /new/ HTTP/1.1\r\nHost: localhost\r\n"
            b"Expect: 100-continue\r\nContent-Length: 1000000000\r\n\r\n"
        )
        assert client.recv(1000).startswith(b"HTTP/1.1 413 ")


@pytest.mark.parametrize(
    "headers", [{"Content-Length": str(100 * 2**20)}, {}], ids=["whole", "chunked"]
)
def test_a_hundred_megabytes_are_refused_and_take_no_memory(site, new_player, headers):
    player, before = new_player(site), peak_megabytes(site)
    response = player.http.post("/new/", content=iter([MEGABYTE] * 100), headers=headers)
    assert response.status_code == 413
    assert "at most 64 kB" in response.text
    assert peak_megabytes(site) < before + 10
    assert player.http.get("/healthz").status_code == 200


@pytest.mark.parametrize("message", [b"x" * 1025, [b"x" * 600] * 2], ids=["whole", "in fragments"])
def test_a_message_above_a_kilobyte_closes_the_socket_as_too_big(site, new_player, message):
    player = new_player(site).host().listen()
    with suppress(ConnectionClosed):
        player.socket.send(message)
    with pytest.raises(ConnectionClosed) as closed:
        player.hears(lambda news: False)
    assert closed.value.rcvd.code == TOO_BIG


def test_a_huge_frame_takes_no_memory(site, new_player):
    player, before = new_player(site).host().listen(), peak_megabytes(site)
    with suppress(ConnectionClosed):
        player.socket.send(MEGABYTE * 50)
    with pytest.raises(ConnectionClosed):
        player.hears(lambda news: False)
    assert peak_megabytes(site) < before + 10


def test_pings_are_answered_until_they_are_a_flood(site, new_player):
    player = new_player(site).host().listen()

    def ping(times):
        for _ in range(times):
            player.ping()
            assert json.loads(player.socket.recv(30))

    ping(100)
    with pytest.raises(ConnectionClosed) as closed:
        ping(5000)
    assert closed.value.rcvd.code == TOO_BIG


def test_headers_may_be_16_kilobytes(site, new_player):
    player = new_player(site)
    statuses = [
        player.http.get("/healthz", headers={f"X-{n}": "x" * 1000 for n in range(many)}).status_code
        for many in (15, 17)
    ]
    assert statuses == [200, 400]


@pytest.mark.parametrize("size", [17_000, 2**20])
def test_one_long_header_is_refused_with_the_cause(site, new_player, size):
    response = new_player(site).http.get("/healthz", headers={"Cookie": "x" * size})
    assert (response.status_code, "above 16 kB" in response.text) == (400, True)


def test_a_long_address_is_refused_like_a_long_header(site, new_player):
    assert new_player(site).http.get("/?" + "x" * 17_000).status_code == 400


def test_each_request_on_a_connection_has_the_whole_allowance(site, new_player):
    browser, headers = new_player(site).http, {"X-Long": "x" * 15_000}
    assert [browser.get("/healthz", headers=headers).status_code for _ in range(3)] == [200] * 3


def health_over(connection):
    connection.request("GET", "/healthz")
    with connection.getresponse() as response:
        response.read()
        return response.status


def test_running_out_of_files_is_logged_once_and_got_over(new_site, new_player):
    site = new_site().start()
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=30)) as already_here:
        assert health_over(already_here) == 200
        run_out_of_files(site)
        # Twisted closes all newcomers until its queue is empty, and answers nobody meanwhile.
        assert health_over(already_here) == 200
    assert new_player(site).http.get("/healthz").status_code == 200
    assert site.log.read_text().count("out of open files") == 1
