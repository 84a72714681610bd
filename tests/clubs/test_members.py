import re

import pytest
from django.test import Client

from accounts import personal_data
from accounts.models import User
from games.clubs.actions import members
from games.clubs.models import Club, Member
from tests.clubs.group import Group
from tests.game import client_of, member, words

PASSWORD = "ten cards, face down"
ORGANISING = ("remove", "let-back-in", "hand-over", "replace-link", "end-season", "delete")


def sign_in(client, user):
    user.set_password(PASSWORD)
    user.save()
    signed_in = client.post("/accounts/login/", {"username": user.username, "password": PASSWORD})
    assert signed_in.status_code == 302


def test_someone_with_the_link_sees_no_names_or_results_until_they_give_their_own(club):
    club.play("Ann", "Ben", "Cy")
    door = words(Client().get(club.url))
    assert ("4 members" in door, "Ben" in door) == (True, False)
    assert Client().get(club.url + "members/").url == club.url
    club.add_guest("Kim")
    assert "Ann won 1 of 1 51.0" in club.page("Kim")


def test_only_the_organiser_keeps_order(club):
    url, fields = club.url, {"person": club.users["Cy"].pk, "season": 1}
    assert {club.post("Ben", action, **fields).status_code for action in ORGANISING} == {403}
    club.post("Ben", "members", club="Ben’s")
    assert (club.stored.name, club.url, len(club.names)) == ("Thursdays", url, 4)
    club.post("Ann", "members", club="Fridays")
    assert club.stored.name == "Fridays"


def test_a_removed_member_stays_out_until_allowed_again_and_then_has_their_points(club):
    club.play("Ben", "Ann", "Cy")
    old = club.url
    club.post("Ann", "remove", person=club.users["Ben"].pk)
    ben = club.client("Ben")
    assert {ben.get(club.url).status_code, ben.post(club.url).status_code} == {403}
    assert club.points() == {"Ann": 25, "Cy": 25}
    club.post("Ann", "let-back-in", person=club.users["Ben"].pk)
    ben.post(old)
    assert club.points()["Ben"] == 100


def test_someone_who_is_removed_cannot_come_back_as_a_new_guest(club):
    old, tv, kim = club.url, Client(), club.add_guest("Kim")
    tv.get(old + "tv/")
    kim.get(old + "tv/")
    assert "the club has a new link" in club.answer("Ann", "remove", person=club.users["Kim"].pk)
    for way_in in (old, old + "seat/"):
        assert Client().post(way_in, {"name": "Kim again"}).status_code == 403
    assert club.stored.code[:4] not in kim.get(old + "tv/").text + tv.get(old + "tv/").text
    assert (club.client("Ben").get(old).url, tv.get(old + "tv/").status_code) == (club.url, 200)
    assert club.names == ["Ann", "Ben", "Cy", "Dee"]


def test_replacing_the_link_on_purpose_also_keeps_out_those_who_had_left(club):
    old = club.url
    club.post("Dee", "leave")
    club.post("Ann", "remove", person=club.users["Cy"].pk)
    assert club.client("Dee").get(old).status_code == 200
    club.post("Ann", "replace-link")
    assert club.client("Dee").get(old).status_code == 403


def test_the_office_is_handed_over_or_passes_to_whoever_joined_first(club):
    club.post("Ann", "hand-over", person=club.users["Dee"].pk)
    assert club.names[0] == "Dee"
    club.post("Dee", "leave")
    assert club.names[0] == "Ann"
    personal_data.delete(club.users["Ann"])
    assert club.names == ["Ben", "Cy"]
    club.client("Dee").post(club.url)
    assert club.names == ["Ben", "Cy", "Dee"]
    for name in ("Ben", "Cy", "Dee"):
        club.post(name, "leave")
    assert not Club.objects.exists()


def test_a_deleted_clubs_matches_stay_in_history_and_a_running_one_goes_on(club):
    club.play("Ann", "Ben", "Cy")
    running, url = club.sit("Ann", "Ben", "Cy"), club.url
    club.post("Ann", "delete")
    running.play_out(winner="white")
    assert club.client("Ben").get(url).status_code == 404
    assert words(club.client("Ben").get("/history/")).count("Rank") == 2


@pytest.mark.parametrize(("choice", "status"), [({"on": "on"}, 200), ({}, 403)])
def test_a_replaced_link_leads_only_members_in_and_televisions_if_wanted(club, choice, status):
    old, tv = club.url, Client()
    tv.get(old + "tv/")
    club.post("Ann", "replace-link", **choice)
    assert club.client("Ben").get(old).url == club.url != old
    assert Client().post(old, {"name": "Kim"}).status_code == 403
    assert Client().get(old + "tv/").status_code == 403
    assert tv.get(old + "tv/").status_code == status


def test_a_guest_who_signs_up_keeps_their_place_and_points(club):
    kim = club.add_guest("Kim")
    club.play("Kim", "Ann", "Ben")
    kim.post("/accounts/signup/", {"username": "Kimberly", "password": PASSWORD})
    assert "Kimberly won 1 of 1 51.0" in club.page("Kim")


def test_a_guest_who_signs_in_brings_points_title_and_office_along(club):
    kim = club.add_guest("Kim")
    club.play("Kim", "Ann", "Ben")
    club.post("Ann", "end-season", season=1)
    club.post("Ann", "hand-over", person=club.users["Kim"].pk)
    sign_in(kim, member("Kimberly"))
    assert (club.names[0], club.points("all_time")["Kimberly"]) == ("Kimberly", 100)
    assert "Champion of season 1 Kimberly" in club.page("Kim")


def test_a_guest_who_signs_in_as_a_member_becomes_one_with_them(club):
    kim = club.add_guest("Kim")
    club.play("Kim", "Ann", "Ben")
    club.post("Ann", "end-season", season=1)
    club.play("Dee", "Ann", "Ben")
    club.play("Kim", "Dee", "Ann")  # here only the account's own seat counts
    sign_in(kim, club.users["Dee"])
    assert club.names == ["Ann", "Ben", "Cy", "Dee"]
    assert (club.points()["Dee"], club.points("all_time")["Dee"]) == (125, 225)
    assert "Champion of season 1 Dee" in club.page("Kim")


def test_coming_back_as_a_guest_neither_lifts_a_removal_nor_takes_the_office(club):
    club.post("Ann", "leave")
    club.post("Ben", "remove", person=club.users["Cy"].pk)
    for name in ("Ann", "Cy"):
        sign_in(club.add_guest(f"{name} again"), club.users[name])
    assert club.names == ["Ben", "Dee", "Ann"]


def test_a_club_has_two_hundred_members_at_most(club):
    users = User.objects.bulk_create(User(username=n, username_key=n) for n in range(195))
    Member.objects.bulk_create(Member(club_id=club.pk, user=user) for user in users)
    club.add_guest("Last")
    people = User.objects.count()
    assert "it has 200 members" in words(Client().post(club.url, {"name": "Kim"}))
    assert (len(club.names), User.objects.count()) == (200, people)


def test_a_person_is_in_twenty_clubs_at_most(club):
    for number in range(19):
        members.create(club.users["Ben"], f"Club {number}")
    ben = club.client("Ben")
    assert "You are in 20 clubs" in words(ben.post("/clubs/new/", {"club": "One more"}))
    assert "You are in 20 clubs" in words(ben.post(Group("Zoe").url))


def test_where_guests_may_not_host_they_join_a_club_but_make_none(club, settings):
    settings.GUEST_HOSTING = False
    kim = club.add_guest("Kim")
    assert "login" in kim.post("/clubs/new/", {"club": "Kim’s"}).url
    assert "a player with an account starts" in club.answer("Kim", "start")
    assert client_of(member("Zoe")).post("/clubs/new/", {"club": "Zoe’s"}).status_code == 302


def test_a_club_of_one_is_led_by_its_link(db):
    club = Group("Ann")
    assert "invite-first" in club.client("Ann").get(club.url).text
    club.add_guest("Kim")
    assert "invite-first" not in club.client("Ann").get(club.url).text


@pytest.mark.parametrize("path", ["", "members/"])
def test_the_tab_for_clubs_stays_marked_inside_one(club, path):
    page = club.client("Ann").get(club.url + path).text
    assert re.findall(r'<a href="(\S+)"\s+aria-current', page) == ["/clubs/"]
