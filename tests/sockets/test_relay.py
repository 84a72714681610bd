"""Requests that travel on the socket meet the same guards as those by HTTP."""

import re
import select
import socket
from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from accounts.models import User
from games.live.consumers import COOKIES_ARE_STALE, TURNED_AWAY
from tests.sockets.wire import ask, hear
from tests.table import DOWN, SHIFTED, UP, Game, everything_stored
from yooloo_site.hosting.patches.daphne_server import MOST_WAITING

CARDS = ",".join(map(str, UP))
FETCH = '{"id":1,"path":"","form":"","headers":{}}'


def closing_code(line, path, **fields):
    with pytest.raises(ConnectionClosed) as closed:
        ask(line, path, **fields)
    return closed.value.rcvd.code


def test_a_round_is_played_on_the_socket_alone(wire):
    game, line, other = wire.game, wire.listen("white"), wire.listen("blue")
    draft = ask(line, "draft/", round=1, cards=",".join(map(str, DOWN)), time=1)
    assert (draft["id"], draft["status"], game.draft("white")) == (7, 204, DOWN)
    assert "Your cards are locked." in ask(line, "lock/", round=1, cards=CARDS)["text"]
    assert (hear(other)["done"], game.cards("white")) == (["white"], UP)
    game.lock(blue=UP, red=SHIFTED)
    trick = ask(line, "reveal/", round=1, up_to=10)
    assert (trick["headers"]["HX-Reswap"], "wins 10." in trick["text"]) == ("none", True)
    assert "Round 1 results" in ask(line, "")["text"]
    assert "Sort your cards" in ask(line, "next/", round=1)["text"]


def test_a7_the_answer_is_the_one_that_http_gives(wire):
    def plain(text):
        return re.sub(r'(csrfmiddlewaretoken" value=")\w+', r"\1", text)

    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    wire.game.reveal("white", up_to=3)
    headers = {"Accept-Language": "de"}
    by_http = wire.game.get("white", headers={"HX-Request": "true", **headers}).text
    assert "Stich 3 von 10" in by_http
    assert plain(ask(wire.listen("white"), "", headers)["text"]) == plain(by_http)


def test_a_refusal_comes_with_its_cause(wire):
    answer = ask(wire.listen("white"), "lock/", round=1, cards="1,2")
    assert (answer["status"], "this one has 2" in answer["text"]) == (422, True)


@pytest.mark.parametrize("mishap", ["signed out", "new password", "deactivated", "wrong token"])
def test_a_socket_moves_for_nobody_once_its_cookies_no_longer_would(wire, mishap):
    line, fields = wire.listen("white"), {"round": 1, "cards": CARDS}
    white = User.objects.filter(pk=wire.game.users["white"].pk)
    {
        "signed out": Session.objects.all().delete,
        "new password": lambda: white.update(password="another"),
        "deactivated": lambda: white.update(is_active=False),
        "wrong token": lambda: fields.update(csrfmiddlewaretoken="y" * 32),
    }[mishap]()
    assert closing_code(line, "lock/", **fields) == COOKIES_ARE_STALE
    assert wire.game.cards("white") == []


def test_a_stranger_sends_no_requests_on_a_socket(wire):
    assert closing_code(wire.listen(), "") == TURNED_AWAY


def test_the_page_cannot_name_other_cookies_than_the_sockets(wire):
    ask(wire.listen("white"), "lock/", wire.cookies("blue"), round=1, cards=CARDS)
    assert (wire.game.cards("white"), wire.game.cards("blue")) == (UP, [])


def test_junk_in_a_request_never_breaks_the_server_or_changes_a_match(wire):
    before, junk = everything_stored()[2:], st.text(st.characters(), max_size=6)

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(["", "draft/", "lock/", "next/", "reveal/"]), junk, st.text(max_size=6))
    def send(path, header, cards):
        headers = dict.fromkeys(["Accept-Language", "X-Scene", "X-Stage"], header)
        with wire.listen("white") as line:
            assert ask(line, path, headers, round=1, cards=cards, time=1)["status"] < 500

    send()
    assert everything_stored()[2:] == before


@pytest.mark.skipif(
    not hasattr(select, "POLLRDHUP"), reason="Only Linux tells of a hang-up unread."
)
def test_a_socket_that_asks_and_never_reads_is_dropped_before_the_answers_pile_up(wire):
    wire.game = Game.create(people=6).play_out()  # its standings are the longest answer
    # With buffers this small, the system holds only a few answers.
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
    line.connect(("127.0.0.1", wire.server.port))
    deaf, hang_up = wire.listen("white", sock=line, max_queue=1, close_timeout=0), select.poll()
    hang_up.register(line, select.POLLRDHUP)
    for _ in range(MOST_WAITING - 1):
        deaf.send(FETCH)
    assert hang_up.poll(60_000)


def test_a_socket_that_asks_faster_than_it_is_answered_is_closed(wire):
    hasty = wire.listen("white")
    with suppress(ConnectionClosed):
        for _ in range(4 * MOST_WAITING):
            hasty.send(FETCH)
    with pytest.raises(ConnectionClosed, match="too many messages"):
        list(hasty)
