"""Drafts and the cursor, as typed messages on a real socket."""

import json
from contextlib import suppress

import pytest
from django.contrib.sessions.models import Session
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import User
from games.table.live.consumers import SIGNED_OUT, TURNED_AWAY
from tests.game import DOWN, SHIFTED, UP, everything_stored
from tests.table.sockets.wire import closing_code, say
from yooloo_site.hosting.patches.daphne_sockets import MOST_WAITING

DRAFT = {"type": "draft", "id": 7, "round": 1, "cards": ",".join(map(str, DOWN)), "time": 1}
CURSOR = {"type": "cursor", "id": 8, "round": 1, "up_to": 4}


def test_a_draft_and_a_cursor_are_stored_before_their_receipt(wire):
    game, socket = wire.game, wire.listen("white")
    assert say(socket, DRAFT) == {"type": "receipt", "id": 7, "saved": True}
    assert game.draft("white") == DOWN
    game.lock(white=UP, blue=UP, red=SHIFTED)
    assert say(socket, CURSOR | {"hints": ["pot"]})["saved"]
    assert game.view("white").revealed == 4
    assert game.seat("white").user.hints_seen == ["pot"]


def test_a_message_that_does_not_fit_the_table_is_refused_and_the_socket_stays(wire):
    socket, before = wire.listen("white"), everything_stored(but="seen_at")
    others_cards = DRAFT | {"seat": wire.game.seat("blue").pk}
    for message in (CURSOR, DRAFT | {"round": 2}, others_cards):
        assert not say(socket, message)["saved"]
    assert everything_stored(but="seen_at") == before


def test_a_cursor_for_a_round_that_the_player_has_not_reached_is_refused(wire):
    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    assert not say(wire.listen("white"), CURSOR | {"round": 3, "up_to": 0})["saved"]


def test_going_on_to_the_next_round_is_reported_like_a_trick(wire):
    wire.game.lock(white=UP, blue=UP, red=SHIFTED)
    socket, next_round = wire.listen("white"), CURSOR | {"round": 2, "up_to": 0}
    for report in (CURSOR | {"up_to": 10}, next_round, next_round):
        assert say(socket, report)["saved"]
    assert (wire.game.stage("white"), wire.game.seat("white").round_number) == ("sort", 2)


@pytest.fixture(params=["signed out", "new password", "deactivated"])
def end_the_session(wire, request):
    white = User.objects.filter(pk=wire.game.users["white"].pk)
    return {
        "signed out": Session.objects.all().delete,
        "new password": lambda: white.update(password="another"),
        "deactivated": lambda: white.update(is_active=False),
    }[request.param]


def test_a_socket_acts_for_nobody_from_the_moment_that_its_player_signs_out(wire):
    socket = wire.listen("white")
    Session.objects.all().delete()
    assert closing_code(socket, DRAFT) == SIGNED_OUT
    assert wire.game.draft("white") == []


def test_a_silent_socket_is_closed_too_when_its_session_ends_in_another_process(
    wire, end_the_session
):
    sockets = [wire.listen("white"), wire.listen("white", "/ws/inbox/")]
    end_the_session()
    assert [closing_code(socket) for socket in sockets] == [SIGNED_OUT] * 2


def test_a_player_who_leaves_loses_the_socket_that_spoke_for_the_seat(wire):
    socket = wire.listen("white")
    wire.post("white", "leave")
    assert closing_code(socket) == TURNED_AWAY


def test_a_page_that_has_lost_its_seats_session_gets_no_watchers_socket_instead(wire):
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen(None, f"/ws{wire.game.url}?play")


@pytest.mark.parametrize(("colour", "path"), [(None, "{}"), ("white", "{}?watch"), ("white", "")])
def test_only_a_seats_own_socket_takes_drafts(wire, colour, path):
    socket = wire.listen(colour, "/ws" + (path.format(wire.game.url) or "/inbox/"))
    assert closing_code(socket, DRAFT) == TURNED_AWAY
    assert wire.game.draft("white") == []


def test_junk_on_a_socket_closes_it_and_changes_nothing(wire):
    before = everything_stored(but="seen_at")

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.text() | st.binary() | st.sampled_from(['{"type": "news"}', "[" * 1020, "[]", "7"]))
    @example('{"id": 1}')
    def send(junk):
        with wire.listen("white") as socket:
            socket.send(junk)
            assert closing_code(socket) == TURNED_AWAY

    send()
    assert everything_stored(but="seen_at") == before


def test_junk_in_one_field_of_a_message_breaks_nothing_and_changes_nothing(wire):
    # Once a hand is locked and before any trick, no draft and no cursor has anything to change.
    wire.game.lock(white=UP)
    before = everything_stored(but="seen_at")
    atoms = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6)
    junk = atoms | st.lists(atoms, max_size=2) | st.dictionaries(st.text(max_size=2), atoms)
    fields = sorted({*DRAFT, *CURSOR, "showdown", "seat", "hints"})

    @settings(max_examples=60, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from([DRAFT, CURSOR]), st.sampled_from(fields), junk)
    def send(message, field, value):
        with wire.listen("white") as socket:
            try:
                say(socket, message | {field: value})
            except ConnectionClosed as closed:
                code = closed.rcvd.code
                assert code == TURNED_AWAY

    send()
    assert everything_stored(but="seen_at") == before


def test_a_socket_that_asks_faster_than_it_is_answered_is_closed(wire):
    hasty = wire.listen("white")
    with suppress(ConnectionClosed):
        for _ in range(4 * MOST_WAITING):
            hasty.send(json.dumps(CURSOR))
    with pytest.raises(ConnectionClosed, match="too many messages"):
        list(hasty)


def test_someone_who_is_suspended_stays_signed_in_but_gets_no_socket(wire):
    wire.listen("white", "/ws/inbox/")
    User.objects.filter(pk=wire.game.users["white"].pk).update(
        is_active=False, suspended_for="Rude"
    )
    with pytest.raises(InvalidStatus, match="403"):
        wire.listen("white", "/ws/inbox/")
