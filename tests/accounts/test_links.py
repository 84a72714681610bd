"""Links as they arrive: from a mail, in another browser, or with a sentence stuck to them."""

from urllib.parse import quote

import pytest
from django.test import Client

from accounts.models import User
from games.clubs.actions import members
from games.table.actions import lobby
from tests.accounts.post_office import link_in, subscriber
from tests.accounts.signing_in import PASSWORD, who, with_password
from tests.game import client_of, member, words

STUCK = [")", ",", "!", "。", " ", ").", "”", ">", ",and", "\u200b"]


@pytest.fixture
def invited(post, new_table):
    game = new_table(people=1, start=False)
    game.ann = with_password(subscriber("ann"))
    game.do(lobby.invite, "white", game.ann)
    game.link = link_in(post.collect()[0])
    return game


@pytest.mark.parametrize("visitor", [lambda: None, User.objects.create_guest, lambda: member("Bo")])
def test_a_mailed_link_leads_through_sign_in_to_the_readers_own_seat(invited, visitor):
    browser = client_of(visitor())
    page = browser.get(invited.link, follow=True)
    assert "Sign in with the account that the message was for." in words(page)
    form, _status = page.redirect_chain[-1]
    assert browser.post(form, {"username": "ann", "password": PASSWORD}).url == invited.url
    assert (who(browser), len(invited.stored.seats)) == (invited.ann, 2)


@pytest.mark.parametrize("stuck", ["", ").", "。"])
def test_a_mailed_link_opens_at_once_for_its_reader_and_can_then_be_passed_on(invited, stuck):
    assert client_of(invited.ann).get(invited.link + quote(stuck)).url == invited.url


def test_a_link_opens_whatever_a_sentence_has_stuck_to_it(table):
    club = members.create(table.users["white"], "Cards").get_absolute_url()
    for link in (table.url, club, "/players/Wanda/"):
        for stuck in STUCK:
            page = Client().get(link + quote(stuck), follow=True)
            assert (page.status_code, page.request["PATH_INFO"]) == (200, link), stuck


@pytest.mark.parametrize("path", ["/nonsense", "/nonsense/)", "/%2Fexample.org/)"])
def test_a_wrong_address_stays_wrong(db, client, path):
    assert client.get(path).status_code == 404
