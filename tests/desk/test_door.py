import re
from html import unescape

import pytest

from accounts.models import User
from tests.accounts.signing_in import PASSWORD, sign_in
from tests.game import client_of, member, words

DOOR = "Enter your password"


def test_the_account_page_leads_the_owner_to_the_desk_and_nobody_else(olga):
    assert 'href="/desk/"' in client_of(olga).get("/accounts/").text
    assert "/desk/" not in client_of(member("Eve")).get("/accounts/").text


@pytest.mark.parametrize("path", ["/desk/", "/desk/reports/", "/desk/people/", "/desk/words/"])
def test_only_the_tab_of_the_open_page_is_lit(owner, path):
    assert re.findall(r'<a href="(\S+)"\s+aria-current', owner.get(path).text) == [path]


def test_signing_in_on_the_way_to_the_desk_opens_it_and_signing_in_to_play_does_not(olga, client):
    sign_in(client, "Olga")
    assert DOOR in words(client.get("/desk/"))
    client.logout()
    page = client.get("/desk/").url
    assert client.post(page, {"username": "Olga", "password": PASSWORD}).url == "/desk/"
    assert DOOR not in words(client.get("/desk/"))


def test_one_password_opens_the_desk_and_the_admin_for_a_quarter_of_an_hour(owner, clock):
    clock.jump(minutes=14)
    assert DOOR not in words(owner.get("/desk/"))
    assert owner.get("/admin/").status_code == 200
    clock.jump(seconds=61)
    assert DOOR in words(owner.get("/desk/"))


def test_a_wrong_password_opens_nothing(olga):
    browser = client_of(olga)
    assert browser.post("/desk/door/", {"password": "wrong"}).context["form"].errors
    assert DOOR in words(browser.get("/desk/"))


def test_a_guest_is_asked_to_sign_in_and_mere_staff_is_refused(db):
    assert client_of(User.objects.create_guest()).get("/desk/").url.startswith("/accounts/login/")
    assert (
        client_of(User.objects.create_user("Sam", is_staff=True)).get("/desk/").status_code == 403
    )


@pytest.mark.parametrize("onward", ["https://example.org/desk/", "//desk/", "/", "/desk/\r\nX: y"])
def test_the_door_leads_only_to_the_desk(olga, onward):
    answer = client_of(olga).post(
        "/desk/door/", {"password": PASSWORD}, query_params={"next": onward, "again": ""}
    )
    assert (answer.status_code, answer.url) == (302, "/desk/")


def test_a_form_that_is_sent_too_late_waits_at_the_door(olga):
    browser, typed = client_of(olga), {"text": 'Two\r\n"lines"'}
    door = browser.post("/desk/", typed)
    assert (door.status_code, dict(door.context["fields"])) == (403, typed)
    address = "/desk/door/?next=/desk/&again"
    assert dict(browser.post(address, typed | {"password": "wrong"}).context["fields"]) == typed
    onward = browser.post(address, typed | {"password": PASSWORD})
    assert (onward.status_code, onward.url) == (307, "/desk/")


def test_a_link_to_the_door_cannot_have_the_owner_send_a_form(olga):
    browser = client_of(olga)
    door = browser.get("/desk/door/?next=/desk/../accounts/delete/&again")
    action = re.search(r'action="(/desk/door/[^"]*)"', door.text)[1]
    assert browser.post(unescape(action), {"password": PASSWORD}).status_code == 302
