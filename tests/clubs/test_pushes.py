"""What a club's open pages are sent, and how much a page shows."""

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from games.clubs import pushes
from games.clubs.actions import members
from games.clubs.projections.board import Viewer
from games.table.live.messages import Fetch
from tests.clubs.group import Group, lock_for
from tests.game import UP, WORKED_ROUND

pytestmark = pytest.mark.usefixtures("db", "clock")


def open_pages(club, names, language="en"):
    pages = [pushes.Page(club.stored.code, Viewer(club.users.get(n)), language) for n in names]
    pushes.updates(club.pk, pages)
    return pages


def crowd(size):
    return Group(*(f"Player{n}" for n in range(size)))


def test_an_arrival_in_a_crowd_is_its_new_count_and_nothing_else():
    club = crowd(29)
    *present, late, _absent = club.users
    club.gather(*present)
    pages = open_pages(club, present)
    club.page(late)
    sent = pushes.updates(club.pk, pages)
    assert [sent[page].regions for page in pages] == [{"count": "28"}] * 27
    assert pushes.updates(club.pk, pages) == {}


def test_a_change_is_read_once_and_rendered_once_a_language_however_many_pages_are_open():
    club = crowd(20)
    host, *others = club.users
    club.gather()
    few = open_pages(club, others[:1]) + open_pages(club, others[1:2], "de")
    many = open_pages(club, others[:10]) + open_pages(club, others[10:], "de")
    club.press(host, "Start a match")

    def cost(pages):
        rendered = []

        def note(template, **_):
            rendered.append(template.name)

        template_rendered.connect(note)
        with CaptureQueriesContext(connection) as queries:
            sent = pushes.updates(club.pk, pages)
        template_rendered.disconnect(note)
        assert "Take a seat" in sent[pages[0]].regions["offer"]
        assert "Platz nehmen" in sent[pages[-1]].regions["offer"]
        assert rendered
        return len(queries), len(rendered)

    assert cost(many) == cost(few)


def test_a_result_is_pushed_to_the_others_but_not_to_a_player_who_has_yet_to_see_it(club):
    game = club.sit("Ann", "Ben", "Cy")
    ben, dee, tv = open_pages(club, ["Ben", "Dee", None])
    lock_for(game, club.users["Ann"])
    game.reveal("white")
    sent = pushes.updates(club.pk, [ben, dee, tv])
    assert "won 1 of 1" in sent[dee].regions["leaders"]
    assert sent[ben] == sent[tv] == Fetch()


def test_a_page_whose_socket_opens_just_after_the_deal_is_told_to_fetch(seven):
    seven.press("Ann", "Deal 2 tables")
    page = pushes.Page(seven.stored.code, Viewer(seven.users["Ben"]), "en")
    assert pushes.updates(seven.pk, [page]) == {page: Fetch()}


def test_someone_who_was_removed_is_pushed_no_markup_and_a_new_link_reloads_everyone(club):
    ben, cy = open_pages(club, ["Ben", "Cy"])
    members.remove(club.stored, club.users["Ann"], club.users["Ben"].pk)
    assert pushes.updates(club.pk, [ben])[ben] == Fetch()
    members.replace_link(club.stored, club.users["Ann"], keeps_tvs=False)
    assert pushes.updates(club.pk, [ben, cy]) == {ben: Fetch(), cy: Fetch()}


@pytest.mark.parametrize("orders", [WORKED_ROUND, None], ids=["showdown", "no showdown"])
def test_the_club_hears_of_the_first_round_and_of_no_later_one(club, monkeypatch, orders):
    game, told = club.sit("Ann", "Ben", "Cy", rounds=3), []
    monkeypatch.setattr("games.clubs.presence.announce", told.append)
    for _round in range(2):
        if orders:
            game.lock(**dict(zip(game.users, orders.values(), strict=True)))
            game.pick(**dict(zip(game.users, UP, strict=False)))
        else:
            lock_for(game, club.users["Ann"])
        assert told == [club.pk]
        game.move_on()


def test_a_page_shows_a_screenful_and_the_rest_on_request():
    club = crowd(30)
    names = list(club.users)
    for first in range(0, 30, 3):
        club.play(*names[first : first + 3])
    for first in range(0, 24, 3):
        club.sit(*names[first : first + 3])
    short, whole = club.page(names[-1]), club.page(names[-1], whole=1)
    assert (short.count("won"), whole.count("won")) == (11, 30)  # ten, and the viewer's own row
    assert (short.count("Running"), whole.count("Running")) == (6, 8)
    assert "Here now 30" in short
    assert "Player23 Show everyone" in short
    assert ("Show everyone" in whole, "Show all" in whole) == (False, False)
