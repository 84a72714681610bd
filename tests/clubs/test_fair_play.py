"""A club counts a match as the rules of fair play do."""

import pytest

from games.clubs.actions import evenings, members
from games.clubs.models import Result
from games.table.actions import leaving, lobby
from tests.clubs.group import Group
from tests.game import Game, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Group("Ann", "Bo", "Cy")


def sit(club, red=None, rounds=2, for_fun=False):
    users = {"white": club.users["Ann"], "blue": club.users["Bo"], "red": red or club.users["Cy"]}
    game = Game(evenings.start(club.stored, users["white"]).code, users)
    for colour in ("blue", "red"):
        game.do(lobby.join, colour, colour)
    game.do(lobby.change_settings, "white", rounds, 0, False, for_fun)
    game.do(lobby.start, "white")
    return game


def points():
    return dict(Result.objects.values_list("member__user__username", "points"))


def test_a_host_who_is_second_and_removes_the_leader_keeps_the_points_of_second(club):
    game = sit(club, rounds=5)
    game.play_round("white")
    game.play_rounds(2, leader="blue")
    game.remove("blue")
    game.play_out("white")
    assert (points()["Ann"] <= 50, points()["Bo"]) == (True, 100)


def test_whoever_walks_out_gets_nothing(club):
    game = sit(club)
    game.play_round("red")
    game.do(leaving.leave, "red")
    game.play_out("white")
    assert points()["Cy"] == 0


def test_joining_the_club_when_ahead_brings_no_points(club):
    game = sit(club, red=member("Dee"))
    game.play_round("red")
    members.join(club.stored, game.users["red"])
    game.play_out("red")
    assert points() == {"Ann": 25, "Bo": 25}


def test_leaving_the_club_when_behind_saves_none(club):
    game = sit(club)
    game.play_round("red")
    members.leave(club.stored, club.users["Bo"])
    game.play_out("red")
    assert points() == {"Ann": 25, "Bo": 25, "Cy": 100}


def test_a_match_for_fun_brings_no_points_and_sets_no_record(club):
    sit(club, for_fun=True).play_out()
    assert (points(), club.stored.moments.count()) == ({}, 0)
