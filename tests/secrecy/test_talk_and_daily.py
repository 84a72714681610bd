"""Neither a quicker player's words nor a daily rival's coming cards show early."""

import pytest
from django.utils import timezone

from games.daily import actions as daily
from games.models import Script
from tests.secrecy.test_same_bytes import compare  # noqa: F401
from tests.table import DOWN, SHIFTED, UP, Game, member

pytestmark = pytest.mark.usefixtures("clock")


def test_what_a_quicker_player_says_waits_for_the_slower_one(table, compare):  # noqa: F811
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("blue")
    table.client("blue")

    def say(text):
        assert table.post("blue", "say", text=text).status_code == 204

    compare(table, "white", [lambda: say("Rosa took it all"), lambda: say("Mine")], spoilers=True)


def test_no_page_holds_the_cards_that_a_daily_rival_is_going_to_play(db, compare):  # noqa: F811
    user, day = member("Wanda"), daily.day_of(timezone.localdate())
    game = Game(daily.deal(user, day, is_today=True).code, {"white": user})

    def script(order):
        for rival in day.cards["rivals"]:
            rival["rounds"] = [order] * len(rival["rounds"])
        day.save()
        Script.objects.update(rounds=[order] * game.match.length)

    compare(game, "white", [lambda: script(UP), lambda: script(DOWN)])
