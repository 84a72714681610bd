from contextlib import closing

import pytest

from tests.game import Game, client_of
from tests.hosting.player import Player


@pytest.fixture
def game(transactional_db):
    return Game.create(pace=0)


def lock_elsewhere(server, game, colour, order):
    """Through the server, since what a test does directly is pushed to nobody."""
    with closing(Player(server.url)) as rival:
        rival.http.cookies["sessionid"] = client_of(game.users[colour]).cookies["sessionid"].value
        rival.table = game.url
        rival.lock(order)


def test_a_round_is_played_from_the_first_drag_to_the_next_round(me, server, game):
    me.sign_in(game.users["white"])
    me.open(game.url)
    order = me.order
    me.picture("dealt")

    me.drag(2, 9)
    order[1], order[8] = order[8], order[1]
    me.has_order(order)
    me.picture("dragged")

    me.hears("pong")
    me.no_longer_sees(".rival[data-colour=blue].done")
    # Three different cards in every trick, so that there is no showdown.
    lock_elsewhere(server, game, "blue", order[1:] + order[:1])
    me.hears("ready")
    me.sees(".rival[data-colour=blue].done")
    me.picture("rival-done")

    me.reload()
    me.has_order(order)
    me.picture("draft-kept")

    me.press("OK")
    me.until(lambda: game.stored.has_moved(game.seat("white")), "the lock")
    me.picture("locked")
    lock_elsewhere(server, game, "red", order[2:] + order[:2])
    assert game.cards("white") == order

    for trick in (1, 2, 3):
        me.press("Reveal next")
        me.sees_heading(f"Trick {trick} of 10")
        me.picture(f"trick-{trick}")

    me.reload()
    me.sees_heading("Trick 3 of 10")
    me.picture("trick-kept")

    me.press("Reveal all")
    me.sees_table("Round 1 results")
    me.picture("results")

    me.click("#menu")
    me.sees("#sheet")
    me.picture("menu")
    me.click("#close-sheet")
    me.no_longer_sees("#sheet")
    me.picture("menu-closed")

    me.press("Next round")
    assert sorted(me.order) == sorted(order)
    me.until(lambda: game.seat("white").round_number == 2, "the report of the next round")
    me.picture("next-round")

    assert me.errors == []


def test_every_kind_of_script_error_would_be_noticed_even_after_a_reload(me):
    me.open("/rules/")
    scripts = [{"src": f"/{name}.js"} for name in ("throws", "rejects", "unreadable", "missing")]
    for script in [*scripts, {"text": "'inline, and so forbidden'"}]:
        me.engine.run(
            "document.head.append(Object.assign(document.createElement('script'), arguments[0]))",
            {"type": "module", **script},
        )
    me.until(lambda: len(me.errors) >= 5, "five errors")
    me.reload()
    for words in ("thrown", "rejected", "SyntaxError", "missing.js", "script-src"):
        assert words in str(me.errors)
