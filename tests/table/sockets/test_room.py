"""Real sockets to a real server."""

import pytest
from websockets.exceptions import InvalidStatus

from games.table.live.consumers import SOCKETS_A_USER, SOCKETS_AN_ADDRESS, TURNED_AWAY
from tests.game import SHIFTED, UP
from tests.table.sockets.wire import closing_code, hear


def test_the_room_hears_who_has_locked_and_then_the_round(wire):
    socket = wire.listen("blue")
    wire.lock("white", UP)
    wire.lock("red", SHIFTED)
    wire.lock("blue", UP)
    version = wire.game.match.version
    assert [hear(socket), hear(socket)] == [
        {"type": "ready", "version": version - 2, "done": ["white"]},
        {"type": "ready", "version": version - 1, "done": ["white", "red"]},
    ]
    push = hear(socket)
    assert (push["type"], push["version"], push["follows"]) == ("round", version, "sort-1-0")


def test_every_kind_of_viewer_is_pushed_the_same_round_in_their_own_language(wire):
    wire.game.lock(white=UP, blue=UP)
    path = f"/ws{wire.game.url}?language="
    viewers = [("white", "&play"), ("red", "&play"), ("blue", "&watch"), (None, "")]
    sockets = {
        language: [wire.listen(colour, path + language + role) for colour, role in viewers]
        for language in ("en", "de")
    }
    wire.lock("red", SHIFTED)
    (english,), (german,) = ({hear(each)["markup"] for each in sockets[key]} for key in sockets)
    assert "Trick 10 of 10" in english
    assert "Stich 10 von 10" in german


def test_a_page_that_missed_the_push_fetches_the_same_tricks_and_screens(wire):
    wire.game.lock(white=UP, blue=UP)
    socket = wire.listen()
    wire.lock("red", SHIFTED)
    _opening, pushed = hear(socket)["markup"].split("</template>", 1)
    for viewer in ("white", "red", None):
        assert pushed in wire.get(viewer).text


def test_the_room_hears_of_a_trick_once_from_the_quickest_player(wire):
    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    watcher = wire.listen()
    for colour, trick in [("white", 2), ("red", 1), ("red", 2), ("red", 3)]:
        wire.post(colour, "cursor", round=1, up_to=trick)
    assert [hear(watcher), hear(watcher)] == [
        {"type": "turned", "round": 1, "trick": trick} for trick in (2, 3)
    ]


def test_a_players_other_devices_hear_how_far_they_have_got(wire):
    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    laptop = wire.listen("red")
    wire.post("white", "cursor", round=1, up_to=5)
    wire.post("red", "cursor", round=1, up_to=2)
    assert hear(laptop, "you-turned") == {"type": "you-turned", "round": 1, "trick": 2}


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
