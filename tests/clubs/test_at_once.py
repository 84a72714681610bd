"""Members who press at the same instant. Locks in the wrong order show on PostgreSQL."""

from functools import partial

import pytest

from games.account import belongings
from games.actions import revenge
from games.clubs.actions import evenings, members
from games.clubs.models import Club, ClubMatch
from games.models import Match, Seat
from tests.clubs.group import Group, lock_for
from tests.races.test_at_once import at_once, refusals

pytestmark = pytest.mark.django_db(transaction=True)

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal")


def test_one_deal_comes_of_three_while_a_member_deletes_their_account():
    club = Group(*NAMES)
    club.gather()
    *dealers, leaver = (club.users[name] for name in NAMES[:4])
    deals = [partial(evenings.deal, club.stored, user) for user in dealers]
    assert refusals(at_once(*deals, partial(belongings.delete, leaver))) == []
    assert Match.objects.count() == 2
    assert not Seat.objects.filter(user=leaver, status=Seat.Status.SEATED).exists()


def test_two_matches_that_end_with_the_season_both_count():
    club = Group(*NAMES[:3])
    club.play("Ann", "Ben", "Cy")
    games = [club.sit("Ann", "Ben", "Cy") for _ in range(2)]
    for game in games:
        lock_for(game, club.users["Ben"])
    end = partial(members.end_season, club.stored, club.users["Ann"], 1)
    assert refusals(at_once(end, *(game.reveal for game in games))) == []
    assert club.points("all_time") == {"Ben": 225, "Ann": 150, "Cy": 75}


def test_a_revenge_begins_though_its_club_is_deleted_just_then():
    club = Group(*NAMES[:3])
    game = club.play("Ann", "Ben", "Cy")
    delete = partial(members.delete, club.stored, club.users["Ann"])
    assert refusals(at_once(delete, partial(game.do, revenge.take_revenge, "blue"))) == []
    assert [model.objects.count() for model in (Match, ClubMatch, Club)] == [2, 0, 0]
