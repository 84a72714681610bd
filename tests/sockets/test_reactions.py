"""Reactions, and the news of a line, on real sockets."""

import json

from asgiref.sync import async_to_sync
from channels.testing import WebsocketCommunicator
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.live.consumers import TURNED_AWAY
from games.records import Table
from games.routing import sockets
from tests.sockets.wire import closing_code, hear

HA = {"type": "react", "reaction": "ha", "at": 3}


def test_a_reaction_reaches_every_screen_while_a_move_holds_the_table(wire):
    sender, player, tv = wire.listen("white"), wire.listen("blue"), wire.listen()
    with transaction.atomic():
        Table.lock(wire.game.code)
        sender.send(json.dumps(HA))
        reacted = HA | {"type": "reacted", "user": wire.game.users["white"].pk, "name": "Wanda"}
        assert [hear(socket) for socket in (sender, player, tv)] == [reacted] * 3


def test_a_reaction_makes_no_query(wire):
    headers = [(b"cookie", wire.cookies("white")["Cookie"].encode())]

    async def react():
        page = WebsocketCommunicator(sockets, f"/ws{wire.game.url}", headers)
        assert (await page.connect(timeout=15))[0]
        await page.receive_json_from(timeout=15)
        when_open = len(log)
        await page.send_json_to(HA)
        assert (await page.receive_json_from(timeout=15))["type"] == "reacted"
        assert len(log) == when_open > 0
        await page.disconnect()

    with CaptureQueriesContext(connection):
        log = connection.queries_log
        async_to_sync(react)()


def test_a_flood_of_reactions_is_cut_to_eight(wire):
    sender = wire.listen("white")
    for _ in range(30):
        sender.send(json.dumps(HA))
    sender.send("ping")
    heard = []
    while heard.count("reacted") < 8 or "pong" not in heard:
        heard.append(hear(sender)["type"])
    wire.post("blue", "say", text="Enough")
    assert (hear(sender), heard.count("reacted")) == ({"type": "said"}, 8)


def test_a_stranger_cannot_react_and_nobody_can_in_words_of_their_own(wire):
    assert closing_code(wire.listen(), HA) == TURNED_AWAY
    assert closing_code(wire.listen("white"), HA | {"reaction": "<b>"}) == TURNED_AWAY
