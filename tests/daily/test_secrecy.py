"""Everyone has the same rivals today, so no card may get out before its time."""

import re

import pytest

from games.daily.making import day_of, make_ahead
from games.daily.models import Day
from games.models import Script
from tests.daily.conftest import TODAY, deal, plain_day, play
from tests.game import DOWN, SHIFTED, UP, client_of, member, text_of

pytestmark = pytest.mark.usefixtures("clock")

AT_THE_TABLE = ("", "tv/", "menu/", "seats/", "seats/blue/", "seats/blue/habit/", "rounds/1/")
AT_THE_TABLE += ("review/", "review/?seat=blue", "review/1/", "review/1/1/")
ELSEWHERE = ("/", "/daily/", "/history.json", "/history.csv", "/accounts/data.json")


def all_that_is_sent(game):
    paths = [*ELSEWHERE, *(game.url + path for path in (*AT_THE_TABLE, "rounds/2/", "rounds/3/"))]
    sent = {path: text_of(game.client("white").get(path)) for path in paths}
    return {path: re.sub(r"\b[A-Za-z0-9]{64}\b", "token", text) for path, text in sent.items()}


@pytest.mark.parametrize("played", [0, 1, 2])
def test_no_byte_depends_on_the_habits_or_on_rounds_still_to_come(played):
    day, game = plain_day(), deal(member("Ann"))
    for _ in range(played):
        game.lock(white=DOWN)
        game.move_on()
    all_that_is_sent(game)  # hints are shown only once
    before = all_that_is_sent(game)
    rounds = [[*UP, 10, 10, 10]] * played + [[*SHIFTED, 9, 8, 7]] * (3 - played)
    rivals = [each | {"rounds": rounds, "habit": "mirror"} for each in day.cards["rivals"]]
    Day.objects.update(cards={"rivals": rivals, "best_points": [9] * 3, "best_orders": [UP] * 3})
    Script.objects.update(rounds=rounds)
    assert all_that_is_sent(game) == before


@pytest.mark.parametrize("is_member", [True, False])
def test_nobody_else_can_open_a_daily_table_even_when_it_is_finished(is_member):
    plain_day()
    game, client = play(member("Ann")), client_of(member("Ben") if is_member else None)
    assert {client.get(game.url + path).status_code for path in AT_THE_TABLE} == {403}
    assert {client.post(f"{game.url}{to}/").status_code for to in ("join", "bench")} == {403}
    assert client.get(f"/daily/score/{game.code}/")["Location"] == "/daily/"


def test_the_rivals_play_the_days_cards_whatever_the_player_does():
    day = day_of(TODAY)
    for order in (UP, DOWN):
        game = deal(member("Ann"))
        for number in (1, 2, 3):
            game.lock(white=order)
            while game.stored.round(number).result.needs_showdown:
                game.pick(white=1)
            game.move_on()
            for colour, rival in zip(day.colours, day.puzzle.rivals, strict=True):
                cards = list(game.cards(colour, number))
                assert cards == list(rival.rounds[number - 1][: max(len(cards), 10)])


def test_the_cards_follow_from_the_sites_secret_key(settings):
    def made_afresh():
        Day.objects.all().delete()
        return day_of(TODAY).cards

    first = made_afresh()
    assert made_afresh() == first
    settings.SECRET_KEY = "another site's"
    assert made_afresh() != first


def test_every_date_that_it_is_somewhere_is_made_before_anyone_asks():
    plain_day()
    make_ahead()
    assert [day.date.day for day in Day.objects.order_by("date")] == [15, 16, 17]
