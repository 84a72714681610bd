from random import Random

import pytest
from django.test import Client

from accounts.models import User
from games.clubs import rules
from games.models import Match
from games.table.actions import lobby
from tests.clubs.group import game_at, lock_for
from tests.game import words


def running():
    """Each with its round locked, and not yet turned over."""
    games = [game_at(match.code) for match in Match.objects.filter(ended_at=None).order_by("pk")]
    for game in games:
        lock_for(game, game.users["white"])
    return games


@pytest.mark.parametrize("size", range(7, 31))
def test_any_crowd_is_dealt_to_as_few_and_as_even_tables_as_can_be(size):
    tables = rules.tables(range(size), [], Random(size))
    sizes = [len(table) for table in tables]
    assert sorted(person for table in tables for person in table) == list(range(size))
    assert 3 <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 6)
    assert 6 * (len(tables) - 1) < size


def test_the_page_shows_who_is_here_until_they_fall_silent(club, clock):
    club.page("Ben")
    assert "Here now 2 Ann Ben" in club.page("Ann")
    clock.jump(minutes=1)
    assert "Here now 1 Ann" in club.page("Ann")


def test_a_match_starts_as_one_lobby_of_ten_rounds_with_the_last_settings(club):
    club.post("Ann", "start")
    lobby.change_settings(Match.objects.get().code, club.users["Ann"], 3, 30, True)
    assert "Take a seat" in club.page("Ben")
    club.post("Ben", "start")
    club.client("Cy").post(Match.objects.get().get_absolute_url() + "join/")
    lobby.start(Match.objects.get().code, club.users["Ann"])
    club.post("Dee", "start")
    new = Match.objects.latest("pk")
    assert (new.in_lobby, new.length, new.pace, new.together) == (True, 10, 30, True)


def test_absent_members_who_can_be_reached_are_called_once(club, settings, clock):
    settings.SENDS_MAIL = True
    for name in ("Ann", "Ben", "Cy"):
        reachable = {"email": f"{name}@example.com", "email_confirmed": True, "wants_mail": True}
        User.objects.filter(username=name).update(**reachable)
    club.gather("Ben")
    assert "1 member was called." in club.answer("Ann", "call")
    assert "called already" in club.answer("Ben", "call")
    assert [name for name, user in club.users.items() if user.outgoing_messages.exists()] == ["Cy"]


def test_six_are_not_dealt_to_several_tables(seven, clock):
    clock.jump(minutes=1)
    seven.gather(*list(seven.users)[:6])
    assert "Deal" not in seven.page("Ann")
    assert "need seven people" in seven.answer("Ann", "deal", rounds=1)


def test_two_who_press_deal_once_and_the_others_are_carried_to_their_tables(seven):
    assert "Deal 2 tables" in seven.page("Ann")
    for name in ("Ann", "Ben"):
        seven.post(name, "deal", rounds=1)
    games = running()
    assert sorted(len(game.users) for game in games) == [3, 4]
    for game in games:
        for user in game.users.values():
            assert seven.client(user.name).get(seven.url, {"since": 1}).url == game.url


def test_mixing_waits_for_the_other_table_and_for_whoever_is_still_turning_over(seven):
    seven.post("Ann", "deal", rounds=1)
    quick, slow = running()
    quick.reveal()
    name = quick.users["white"].name
    assert "Mix the tables" in quick.page("white")
    assert "Another table is still playing" in seven.answer(name, "deal")
    slow.reveal("white")
    assert "Someone is still turning their cards over" in seven.answer(name, "deal")
    slow.reveal()
    seven.post(name, "deal")
    mixed = running()
    assert sorted(len(game.users) for game in mixed) == [3, 4]
    for old in (quick, slow):
        onward = {old.get(colour, data={"since": 1}).url for colour in old.users}
        assert onward == {game.url for game in mixed}


def test_cards_left_unturned_elsewhere_do_not_keep_anyone_from_dealing(seven, new_table):
    users = dict(zip(("white", "blue", "red"), seven.users.values(), strict=False))
    elsewhere = new_table(rounds=1, users=users)
    lock_for(elsewhere, seven.users["Ann"])
    elsewhere.reveal("blue")
    assert "Deal 2 tables" in seven.page("Ann")


def test_the_tv_follows_the_match_that_is_on_and_then_shows_the_standings(club, clock):
    def on_tv():
        return words(Client().get(club.url + "tv/"))

    assert "No results yet." in on_tv()
    game = club.sit("Ann", "Ben", "Cy")
    assert "Round 1" in on_tv()
    game.play_out(winner="white")
    assert "Final standings" in on_tv()
    clock.jump(seconds=31)
    assert "Ann won 1 of 1 51.0" in on_tv()
