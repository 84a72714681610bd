"""Real sockets to a real server."""

import pytest
from websockets.exceptions import InvalidStatus

from games.table.live.consumers import SOCKETS_A_USER, SOCKETS_AN_ADDRESS, TURNED_AWAY
from tests.game import SHIFTED, UP
from tests.table.sockets.wire import closing_code, hear


def test_the_room_hears_who_has_locked_and_that_the_round_is_resolved_and_nothing_else(wire):
    socket = wire.listen("blue")
    wire.lock("white", UP)
    wire.lock("red", SHIFTED)
    wire.lock("blue", UP)
    version = wire.game.match.version
    assert [hear(socket) for _ in range(3)] == [
        {"type": "ready", "version": version - 2, "done": ["white"]},
        {"type": "ready", "version": version - 1, "done": ["white", "red"]},
        {"type": "changed", "version": version},
    ]


def test_only_watchers_hear_of_a_trick_being_turned_over(wire):
    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    watcher, player = wire.listen(), wire.listen("blue")
    wire.post("white", "reveal", round=1, up_to=1)
    assert hear(watcher) == {"type": "turned", "round": 1, "trick": 1}
    player.send('{"type": "ping"}')
    assert hear(player)["type"] == "pong"


def test_a_browsers_own_pong_counts_as_the_ping_of_a_page_whose_timers_are_slowed(wire):
    background_tab = wire.listen("blue")
    background_tab.pong()
    assert hear(background_tab)["type"] == "pong"


def test_the_home_page_hears_that_it_is_your_move(wire):
    wire.game.lock(white=UP, blue=UP)
    inbox = wire.listen("white", "/ws/inbox/")
    wire.lock("red", SHIFTED)
    assert hear(inbox) == {"type": "fetch"}


@pytest.mark.parametrize(
    "origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null", "http://["]
)
def test_a_page_on_another_site_cannot_open_the_socket(wire, origin):
    with pytest.raises(InvalidStatus, match=r"40[03]"):
        wire.listen("white", origin=origin)


def test_a_removed_players_socket_is_closed_and_stays_closed(wire):
    socket = wire.listen("blue")
    wire.post("white", "remove", seat=wire.game.seat("blue").pk)
    assert closing_code(socket) == TURNED_AWAY
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen("blue")


@pytest.mark.parametrize("path", ["/ws/m/XXXXXX/", "/ws/nowhere/", "/ws/inbox/"])
def test_a_socket_to_nothing_is_refused(wire, path):
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen(None, path)


def test_a_user_has_a_limited_number_of_sockets(wire):
    for _ in range(SOCKETS_A_USER):
        wire.listen("white")
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen("white")
    wire.listen("blue").send('{"type": "ping"}')


def test_so_have_the_strangers_at_one_address(wire):
    for _ in range(SOCKETS_AN_ADDRESS):
        wire.listen()
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen()
    wire.listen("blue").send('{"type": "ping"}')


def test_players_hear_that_someone_is_watching(wire):
    player = wire.listen("blue")
    assert hear(player, but=None) == {"type": "watched"}  # it cannot know yet
    wire.listen()
    assert hear(player, but=None) == {"type": "watched"}
