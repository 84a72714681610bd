"""A club's television: the QR code that it shows in a lobby, and its standings."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from games.clubs.actions import evenings, members
from games.templatetags.qr import qr
from tests.clubs.group import Buttons
from tests.clubs.league.league import Season
from tests.game import client_of, member, words


def scan(screen):
    link = re.search(r'class="address"[^>]*>(.*?)<', screen.text)[1]
    assert qr(link) in screen.text
    return urlsplit(link).path


@pytest.fixture
def scanned(club):
    evenings.start(club.stored, club.users["Ann"])
    return scan(Client().get(club.url + "tv/"))


def test_it_leads_a_stranger_into_the_club_and_then_to_the_seat(club, scanned):
    phone = Client()
    assert "Thursdays" in words(phone.get(scanned))
    assert "You’re in. Ann starts the match." in words(
        phone.post(scanned, {"name": "Kim"}, follow=True)
    )
    assert phone.post(scanned, {"name": "Kim"}).url == club.tables[0].url
    assert (club.names[4:], club.seated) == (["Kim"], ["Ann", "Kim"])


def test_the_code_to_type_is_the_clubs_too(club, scanned):
    code, shown = club.stored.code, words(Client().get(club.url + "tv/"))
    assert f"type the code {code[:4]} {code[4:]}" in shown


def test_it_shows_a_member_the_lobby_and_seats_them_only_at_a_tap(club, scanned):
    assert Buttons(club.client("Ben").get(scanned, follow=True)).main == ["Join"]
    assert club.seated == ["Ann"]


def test_whoever_finds_the_lobby_full_is_in_the_club_and_can_deal(club, scanned):
    for name in ("Kim", "Lou", "Max", "Ned", "Oda"):
        Client().post(scanned, {"name": name})
    seventh = client_of(member("Pat")).post(scanned, follow=True)
    assert (seventh.request["PATH_INFO"], Buttons(seventh).main) == (club.url, ["Deal 2 tables"])


def test_a_lobby_that_is_dealt_while_someone_types_their_name_still_leaves_them_a_seat(seven):
    seven.press("Ann", "Start a match")
    scanned = scan(Client().get(seven.url + "tv/"))
    seven.press("Gus", "Deal 2 tables")
    assert Client().post(scanned, {"name": "Kim"}).url == seven.tables[0].url
    assert seven.seated.count("Kim") == 1


def test_it_lets_in_neither_the_removed_nor_a_replaced_link(club, scanned):
    members.remove(club.stored, club.users["Ann"], club.users["Ben"].pk)
    assert club.client("Ben").post(scanned).status_code == 403
    members.replace_link(club.stored, club.users["Ann"], keeps_tvs=True)
    assert Client().post(scanned, {"name": "Kim"}).status_code == 403
    assert club.seated == ["Ann"]


def test_a_television_with_a_replaced_link_does_not_give_the_new_one_away(club, scanned):
    tv, address = Client(), club.url + "tv/"
    tv.get(address)
    members.replace_link(club.stored, club.users["Ann"], keeps_tvs=True)
    assert scan(tv.get(address)) == club.tables[0].url


def test_a_lobbys_own_tv_page_shows_the_clubs_code_only_for_a_member(club, scanned):
    (game,) = club.tables
    assert scan(club.client("Ann").get(game.url + "tv/")) == scanned
    assert scan(Client().get(game.url + "tv/")) == game.url
    assert f'href="{club.url}tv/"' in club.client("Ann").get(game.url).text


def test_a_league_has_the_seasons_place_until_it_is_called_off(club, clock):
    league = Season(club, clock)
    league.start("Ann", "Ben", "Cy")
    league.play("Ben")
    assert re.search(r"League table .* Ben 1 100", words(Client().get(club.url + "tv/")))
    club.post("Ann", "league/call-off")
    shown = words(Client().get(club.url + "tv/"))
    assert ("League table" in shown, "Season standings" in shown) == (False, True)
