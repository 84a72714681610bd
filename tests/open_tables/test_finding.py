""" "Find a table", and the wait until the match starts."""

import pytest

from accounts.limits import LimitReached
from games.models import Match, State
from games.open_tables import actions
from games.table.actions import away, hosting, leaving, lobby
from games.table.actions.refusals import Refused
from tests.controls import CALM, controls, main_buttons
from tests.game import DOWN, SHIFTED, UP, Game, client_of, member, words
from tests.open_tables.strangers import at, find, started, wander_off

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]


def names(game):
    return [seat.user.name for seat in game.stored.people]


def test_one_tap_seats_a_first_visitor_who_can_give_a_name_while_they_wait(client):
    assert "Find a table" in controls(client.get("/"))
    page = client.post("/tables/find/", follow=True)
    assert "Nobody else is here yet" in words(page)
    game = find("Ben")
    client.post(game.url + "name/", {"name": "Ann"})
    assert names(game) == ["Ann", "Ben"]
    assert "host" not in game.page("blue")


def test_it_starts_twenty_seconds_after_the_third_sits_down(clock):
    game = find("Ann", "Ben")
    clock.wait(minutes=5)
    find("Cy")
    clock.wait(seconds=10)
    find("Dee")  # who does not make the others wait longer
    clock.wait(seconds=9)
    assert game.match.in_lobby
    clock.wait(seconds=1)
    assert (game.match.state, game.match.milliseconds_left) == (State.FORMING, 60_000)
    assert names(game) == ["Ann", "Ben", "Cy", "Dee"]


def test_six_start_at_once_and_the_seventh_opens_the_next_table():
    game = find(*"ABCDEF")
    assert (game.match.is_playing, game.match.is_listed) == (True, False)
    assert names(find("G")) == ["G"]


def test_the_countdown_stops_when_only_two_are_left(clock):
    game = find("Ann", "Ben", "Cy")
    game.do(leaving.leave, "white")
    clock.wait(seconds=60)
    assert (game.match.in_lobby, game.match.deadline) == (True, None)


def test_pressing_again_leads_to_the_same_table_even_once_it_is_playing(clock):
    ann = member("Ann")
    game = started(clock, ann, ann, "Ben", "Cy")
    assert (find(ann).code, Match.objects.count()) == (game.code, 1)


def test_two_start_with_a_bot_only_if_both_want_to():
    game = find("Ann", "Ben")
    game.post("white", "want-bot")
    assert "Ann would start with a bot." in game.page("blue")
    game.post("blue", "want-bot")
    assert [seat.is_bot for seat in game.stored.seats] == [False, False, True]
    assert game.match.milliseconds_left == 60_000


def test_someone_who_is_away_is_not_counted_and_not_dealt_in(clock, client):
    game = find("Ann", "Ben")
    wander_off(clock, game, "white")
    assert "1 is waiting" in words(client.get("/"))
    find("Cy")
    assert game.match.deadline is None
    started(clock, "Dee")
    assert (game.match.is_playing, names(game)) == (True, ["Ben", "Cy", "Dee"])


def test_people_who_have_gone_make_room_and_lose_their_seats_in_the_end(clock):
    game = find("A")
    for name in "BCDEF":
        wander_off(clock, game, *at(game.code).users)
        find(name)
    assert names(find("G")) == list("BCDEFG")
    wander_off(clock, game, *at(game.code).users)
    clock.wait(minutes=30)
    assert (game.match.state, game.match.is_listed) == (State.CLOSED, False)
    assert main_buttons(game.get()) == ["Find a table"]


def test_whoever_plays_bots_meanwhile_keeps_their_seat_and_is_called(clock):
    game = find("Ann")
    assert main_buttons(game.get("white")) == ["Play bots meanwhile"]
    bots = at(lobby.play_against_bots(game.users["white"], "easy").table.match.code)
    headers = bots.headers_of("white")
    clock.jump(seconds=50)
    away.mark_present([bots.seat("white").pk])
    away.mark_away()
    assert not game.seat("white").is_away
    assert "Go there" not in words(bots.get("white", headers=headers))
    find("Ben")
    assert "Someone has come to your open table." in words(bots.get("white", headers=headers))
    find("Cy")
    assert "Your open table is about to start." in bots.page("white")


def test_whoever_plays_with_friends_meanwhile_is_not_waiting(clock):
    game = find("Ann")
    friends = Game.create(users={"white": game.users["white"], "red": member("Rosa")}, bots=1)
    clock.jump(seconds=50)
    away.mark_present([friends.seat("white").pk])
    away.mark_away()
    assert game.seat("white").is_away


def test_someone_who_is_away_is_told_once_that_a_person_has_come(clock, settings):
    settings.SENDS_MAIL = True
    ann = member("Ann")
    ann.email, ann.email_confirmed = "ann@example.org", True
    ann.save()
    wander_off(clock, find(ann), "white")
    assert not ann.outgoing_messages.exists()
    find("Ben", "Cy")
    assert ann.outgoing_messages.get().subject == "Someone has come to your YooLoo table"


@pytest.mark.parametrize(("people", "main"), [(2, ["Start with a bot"]), (5, [])])
def test_the_wait_is_calm(people, main):
    page = find(*"ABCDE"[:people]).get("white")
    assert (len(controls(page)) <= CALM, main_buttons(page)) == (True, main)


def test_the_standings_lead_on_to_another_table(clock):
    game = started(clock)
    Match.objects.update(length=1)
    assert "Find a table" in controls(game.play_out(winner="blue").get("white"))
    assert find(game.users["white"]).match.in_lobby


def test_hopping_between_tables_is_limited():
    ann = member("Ann")
    for _ in range(20):
        leaving.leave(actions.find(ann).code, ann)
    with pytest.raises(LimitReached, match="changed tables too often"):
        actions.find(ann)


def test_at_a_slow_table_each_sorts_when_they_come_and_the_third_sets_it_going(clock):
    for name, order in (("Ann", UP), ("Ben", DOWN), ("Cy", SHIFTED)):
        game = find(name, is_slow=True)
        colour = list(game.users)[-1]
        game.lock(**{colour: order})
        wander_off(clock, game, colour)
        clock.wait(hours=8)
    assert (names(game), game.stored.rounds_resolved) == (["Ann", "Ben", "Cy"], 1)
    assert game.match.deadline
    assert names(find("Dee", is_slow=True)) == ["Dee"]


def test_a_slow_table_keeps_no_seat_for_someone_who_went_without_sorting(clock):
    game = find("Ann", "Ben", is_slow=True)
    game.lock(white=UP)
    wander_off(clock, game, "white", "blue")
    clock.wait(minutes=30)
    assert names(game) == ["Ann"]


def test_two_at_a_slow_table_get_a_bot_after_a_day_and_one_alone_gets_nothing(clock):
    game = find("Ann", is_slow=True)
    game.lock(white=UP)
    with pytest.raises(Refused):
        game.do(hosting.go_on, "white")
    assert "Waiting for others" in words(client_of(game.users["white"]).get("/"))
    clock.wait(days=3)
    find("Ben", is_slow=True).lock(blue=DOWN)
    clock.wait(hours=23)
    assert game.stored.is_short
    clock.wait(hours=1)
    assert game.stored.rounds_resolved == 1
