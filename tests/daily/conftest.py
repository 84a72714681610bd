from datetime import UTC, date, datetime

import pytest
import time_machine

from games.daily.models import Day
from games.table.actions.play import Move, lock
from tests.conftest import Clock
from tests.game import UP, Game, client_of

TODAY = date(2030, 1, 16)  # a Wednesday


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2030, 1, 16, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


def plain_day(when=TODAY):
    """All three play 1 to 10 and pick the 10, so any order with the 10 elsewhere takes all 55."""
    rival = {"habit": "favourite", "slips": False, "earlier": [UP] * 3}
    cards = {
        "rivals": [rival | {"rounds": [[*UP, 10, 10, 10]] * 3}] * 3,
        "best_points": [55] * 3,
        "best_orders": [UP[::-1]] * 3,
    }
    return Day.objects.create(date=when, colours=["blue", "red", "green"], cards=cards)


def deal(user, when=TODAY, client=None):
    answer = (client or client_of(user)).post(f"/daily/{when}/")
    return Game(answer["Location"].split("/")[2], {"white": user})


def play_round(game, *, wins=True):
    """Against a plain day: 55 points, or none."""
    number = game.seat("white").round_number
    game.do(lock, "white", Move(number, UP[::-1] if wins else UP))
    for showdown in () if wins else (1, 2, 3):
        game.do(lock, "white", Move(number, [10], showdown))
    game.move_on()


def play(user, when=TODAY, wins=3):
    game = deal(user, when)
    for number in range(3):
        play_round(game, wins=number < wins)
    return game
