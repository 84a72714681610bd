"""Reactions, and the news of a line, on real sockets."""

import json
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.table.live.consumers import TURNED_AWAY
from games.table.records import Table
from tests.game import member
from tests.table.sockets.wire import closing_code, hear

HA = {"type": "react", "reaction": "ha", "at": 3}


def test_a_reaction_reaches_every_screen_while_a_move_holds_the_table(wire):
    sender, player, tv = wire.listen("white"), wire.listen("blue"), wire.listen()
    with transaction.atomic():
        Table.lock(wire.game.code)
        sender.send(json.dumps(HA))
        reacted = HA | {"type": "reacted", "user": wire.game.users["white"].pk, "name": "Wanda"}
        assert [hear(socket) for socket in (sender, player, tv)] == [reacted] * 3


def test_with_talk_off_a_socket_that_was_open_passes_no_reaction_on(wire):
    sender = wire.listen("blue")
    wire.post("white", "switch-talk")
    assert hear(sender)["type"] == "changed"
    sender.send(json.dumps(HA))
    sender.send('{"type": "ping"}')
    assert hear(sender)["type"] == "pong"
    wire.post("white", "add-bot")
    assert hear(sender)["type"] == "changed"


def test_someone_who_has_left_the_bench_can_react_no_more(wire):
    wire.game.users["bench"] = member("Ben")
    wire.post("bench", "bench")
    socket = wire.listen("bench")
    wire.post("bench", "leave")
    assert closing_code(socket, HA) == TURNED_AWAY


def test_a_flood_of_reactions_is_cut_to_eight(wire):
    sender = wire.listen("white")
    for _ in range(30):
        sender.send(json.dumps(HA))
    sender.send('{"type": "ping"}')
    heard = []
    while heard.count("reacted") < 8 or "pong" not in heard:
        heard.append(hear(sender)["type"])
    wire.post("blue", "say", text="Enough")
    assert (hear(sender), heard.count("reacted")) == ({"type": "said"}, 8)


def test_a_stranger_cannot_react_and_nobody_can_in_words_of_their_own(wire):
    assert closing_code(wire.listen(), HA) == TURNED_AWAY
    assert closing_code(wire.listen("white"), HA | {"reaction": "<b>"}) == TURNED_AWAY


def test_a_socket_that_was_open_passes_on_no_reaction_once_its_player_is_silenced(wire):
    sender, blue = wire.listen("blue"), User.objects.filter(pk=wire.game.users["blue"].pk)
    blue.update(silenced_until=timezone.now() + timedelta(days=1))
    sender.send(json.dumps(HA))
    sender.send('{"type": "ping"}')
    assert hear(sender)["type"] == "pong"
    wire.post("white", "say", text="Quiet here")
    assert hear(sender) == {"type": "said"}
