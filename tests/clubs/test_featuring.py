"""Which tables a club's television shows, and what it is told of them."""

import re
from datetime import UTC, datetime, timedelta
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.clubs.actions import members
from games.clubs.tv.featuring import Featured, feature
from games.clubs.tv.glances import Doing, Glance
from games.clubs.tv.programme import Programme
from games.clubs.tv.tickets import Ticket
from tests.clubs.group import HTMX, lock_for
from tests.game import UP, WORKED_ROUND, words

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


def at(seconds):
    return NOON + timedelta(seconds=seconds)


def glance(code, doing, place=0, ended=None):
    return Glance(code, doing, 1, 10, place, None if ended is None else at(ended), ())


@pytest.mark.parametrize(
    ("own", "other", "seconds", "expected"),
    [
        (glance("A", Doing.SORTING), glance("B", Doing.SORTING), 600, "A"),
        (glance("A", Doing.SORTING), glance("B", Doing.TURNING), 5, "A"),
        (glance("A", Doing.SORTING), glance("B", Doing.TURNING), 6, "B"),
        (glance("A", Doing.TURNING), glance("B", Doing.TURNING), 19, "A"),
        (glance("A", Doing.TURNING), glance("B", Doing.TURNING), 20, "B"),
        (glance("A", Doing.TURNING, place=1), glance("B", Doing.TURNING), 600, "A"),
        (glance("A", Doing.OVER, ended=0), glance("B", Doing.TURNING), 14, "A"),
        (glance("A", Doing.OVER, ended=0), glance("B", Doing.OVER, ended=3), 15, "B"),
        (glance("A", Doing.OVER, ended=3), glance("B", Doing.OVER, ended=0), 15, "A"),
        (glance("C", Doing.SORTING), glance("B", Doing.TURNING), 0, "B"),
    ],
)
def test_a_table_keeps_the_screen_until_it_is_still_and_another_is_not(
    own, other, seconds, expected
):
    assert feature([own, other], Featured("A", 0, NOON), at(seconds)).code == expected


def on_air(club):
    programme = Programme(club.stored)
    programme.read()
    return programme


def test_the_list_tells_only_what_has_been_turned_over(seven):
    game, other = seven.sit("Ann", "Ben", "Cy"), seven.sit("Dee", "Eli", "Fay")
    lock_for(game, seven.users["Ann"])
    other.lock(**dict(zip(other.users, WORKED_ROUND.values(), strict=True)))

    def told():
        return [(g.doing, [s.total for s in g.sitters]) for g in on_air(seven).glances]

    assert told() == [(Doing.TURNING, [0, 0, 0])] * 2
    game.reveal("blue", up_to=3)
    other.reveal("blue", up_to=3)
    assert told() == [(Doing.TURNING, [6, 0, 0]), (Doing.TURNING, [3, 3, 0])]


def test_a_trick_rereads_and_redraws_only_its_own_table(seven):
    game, other = seven.sit("Ann", "Ben", "Cy"), seven.sit("Dee", "Eli", "Fay")
    lock_for(game, seven.users["Ann"])
    programme = on_air(seven)
    before = programme.glances
    game.reveal("blue", up_to=1)
    with CaptureQueriesContext(connection) as queries:
        programme.read({game.code})
    changes = programme.render_changes(before)
    assert (len(queries), game.code in changes, other.code in changes) == (4, True, False)


def test_a_ceremony_stays_while_its_revenge_is_being_answered(club):
    game = club.play("Ann", "Ben", "Cy")
    revenge = game.revenge()
    assert (on_air(club).on, on_air(club).glances) == (game.code, [])
    revenge.lock(white=UP)
    assert (on_air(club).on, on_air(club).glances) == (revenge.code, [])


def fetch_address(page):
    return unescape(re.search(r'data-fetch="(.*?)"', page.text)[1])


def test_without_a_socket_it_asks_and_with_one_it_asks_only_about_its_own_table(club):
    tv = Client()
    address = fetch_address(tv.get(club.url + "tv/"))
    club.sit("Ann", "Ben", "Cy")
    assert "Round 1" in words(tv.get(address, headers=HTMX))
    assert tv.get(address + "&pushed", headers=HTMX).status_code == 204
    elsewhere = "&pushed&on=KM47TX&place=0&since=0"
    assert tv.get(address + elsewhere, headers=HTMX).status_code == 404


def test_a_new_link_ends_a_televisions_ticket(club):
    tv = Client()
    address = fetch_address(tv.get(club.url + "tv/"))
    (ticket,) = parse_qs(urlsplit(address).query)["ticket"]
    assert Ticket.read(club.stored, ticket).may_share
    members.replace_link(club.stored, club.users["Ann"], keeps_tvs=True)
    assert Ticket.read(club.stored, ticket) is None
    assert tv.get(address, headers=HTMX)["HX-Refresh"] == "true"
