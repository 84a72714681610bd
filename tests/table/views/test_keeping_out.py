"""Ways round a removal, a secret or a replaced link, and that each is closed."""

import pytest
from django.test import Client

from accounts import codes
from accounts.models import Code, User
from games.clubs.actions import evenings, members
from games.models import Pace, Seat
from games.table.actions import bench, latecomers, leaving
from games.table.actions.refusals import NotAllowed, Refused
from games.table.actions.revenge import take_revenge
from tests.game import UP, Game, client_of, member

pytestmark = pytest.mark.django_db


@pytest.fixture
def with_a_guest_away(new_table):
    users = {"white": member("Wanda"), "red": User.objects.create_guest("Sam")}
    game = new_table(users=users, bots=1, pace=Pace.ONE_DAY)
    game.lock(red=UP)
    Seat.objects.filter(colour="red").update(seen_at=None)
    return game


def test_a_member_cannot_claim_a_guests_seat(with_a_guest_away):
    game = with_a_guest_away
    with pytest.raises(NotAllowed, match="guest’s seat"):
        latecomers.claim_seat(game.code, member("Eve"), game.seat("red").pk)


def test_whoever_was_removed_stays_out_of_the_revenge(new_table):
    old = new_table(people=4, rounds=1)
    old.do(leaving.remove, "white", old.seat("yellow").pk)
    old.play_round(without=["yellow"])
    new = Game(old.do(take_revenge, "white").table.match.code, old.users)
    assert new.get("yellow").status_code == 403


def test_the_link_to_an_old_result_is_no_way_onto_the_bench(clock, new_table):
    game = new_table(rounds=1).play_out()
    bench.sit_down(game.code, member("Lea"), is_next=True)
    clock.jump(hours=1)
    with pytest.raises(Refused, match="match is over"):
        bench.sit_down(game.code, member("Eve"), is_next=True)
    new = game.do(take_revenge, "white", lets_bench_in=True).table
    assert (new.bench, len(new.seats)) == ([], 3)


def test_a_television_that_outlasts_the_link_does_not_tell_the_new_one():
    club, tv = members.create(ann := member("Ann"), "Friday"), Client()
    address = club.get_absolute_url() + "tv/"
    tv.get(address)
    members.replace_link(club, ann, keeps_tvs=True)
    page = tv.get(address).text
    assert ("Season standings" in page, club.code[:4] in page) == (True, False)


def test_the_revenge_of_someone_who_was_removed_is_not_the_clubs(new_table):
    users = {"white": member("Ann"), "red": member("Eve")}
    club = members.create(users["white"], "Friday")
    members.join(club, users["red"])
    game = Game(evenings.start(club, users["white"]).code, users)
    game.post("red", "join", colour="red")
    game.post("white", "add-bot")
    game.post("white", "settings", rounds=1, pace=90)
    game.post("white", "start")
    game.play_out()
    members.remove(club, users["white"], users["red"].pk)
    game.do(take_revenge, "red")
    assert club.matches.count() == 1


def test_a_guests_code_does_not_open_the_account_that_they_sign_up_for():
    guest = User.objects.create_guest("Sam")
    code = codes.issue(guest, Code.Kind.DEVICE)
    client_of(guest).post("/accounts/signup/", {"username": "Sam", "password": "correct horse"})
    assert User.objects.get().is_member
    assert codes.holder(code, Code.Kind.DEVICE) is None
