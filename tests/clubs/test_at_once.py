"""Members who press at the same instant. Locks in the wrong order show on PostgreSQL."""

from functools import partial

import pytest

from accounts import personal_data
from games.clubs.actions import evenings, members, scores
from games.clubs.models import Club, ClubMatch
from games.models import Match, Seat
from games.table.actions import lobby, revenge
from tests.clubs.group import Group, lock_for
from tests.races.test_at_once import at_once, refusals

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")


def test_one_deal_comes_of_three_while_a_member_deletes_their_account():
    club = Group(*NAMES)
    club.gather()
    *dealers, leaver = (club.users[name] for name in NAMES[:4])
    deals = [partial(evenings.deal, club.stored, user) for user in dealers]
    assert refusals(at_once(*deals, partial(personal_data.delete, leaver))) == []
    assert Match.objects.count() == 2
    assert not Seat.objects.filter(user=leaver, status=Seat.Status.SEATED).exists()


def test_two_matches_that_end_with_the_season_both_count():
    club = Group(*NAMES[:6])
    club.play("Ann", "Ben", "Cy")
    games = [club.sit("Ben", "Ann", "Cy"), club.sit("Dee", "Eli", "Fay")]
    for game in games:
        lock_for(game, game.users["white"])
    end = partial(scores.end_season, club.stored, club.users["Ann"], 1)
    assert refusals(at_once(end, *(game.reveal for game in games))) == []
    assert club.points("all_time") == {
        "Ann": 125,
        "Ben": 125,
        "Dee": 100,
        "Cy": 50,
        "Eli": 25,
        "Fay": 25,
    }


def test_a_revenge_begins_though_its_club_is_deleted_just_then():
    club = Group(*NAMES[:3])
    game = club.play("Ann", "Ben", "Cy")
    delete = partial(members.delete, club.stored, club.users["Ann"])
    assert refusals(at_once(delete, partial(game.do, revenge.take_revenge, "blue"))) == []
    assert [model.objects.count() for model in (Match, ClubMatch, Club)] == [2, 0, 0]


def test_a_deal_that_meets_the_start_of_a_lobby_seats_nobody_twice():
    club = Group(*NAMES)
    club.gather()
    for name in NAMES[:3]:
        code = evenings.start(club.stored, club.users[name]).code
    start = partial(lobby.start, code, club.users["Ann"])
    results = at_once(start, partial(evenings.deal, club.stored, club.users["Hal"], 1))
    assert len(refusals(results)) == 1
    assert club.seated in (sorted(NAMES), sorted(NAMES[:3]))


def test_someone_who_takes_two_seats_at_once_gets_one():
    club = Group(*NAMES)
    games = [club.sit(*NAMES[:3]), club.sit(*NAMES[3:6])]
    results = at_once(*(partial(lobby.join, game.code, club.users["Hal"]) for game in games))
    assert (len(refusals(results)), club.seated.count("Hal")) == (1, 1)


def test_eight_who_press_start_at_once_fill_one_lobby_and_open_another():
    club = Group(*NAMES)
    starts = [partial(evenings.start, club.stored, user) for user in club.users.values()]
    assert refusals(at_once(*starts)) == []
    assert [len(game.users) for game in club.tables] == [6, 2]
