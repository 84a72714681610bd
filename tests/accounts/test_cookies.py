"""Two sites on one host. A browser sends each of them the cookies of both."""

from contextlib import ExitStack, closing

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from tests.accounts.signing_in import who
from tests.hosting.player import Player
from tests.server import Server


def at(port, browser):
    browser.defaults["HTTP_HOST"] = f"testserver:{port}" if port else "testserver"
    return browser


@pytest.mark.servers
def test_a_guest_of_one_site_and_a_member_of_another_share_a_browser(tmp_path_factory):
    with ExitStack() as stack:
        # With one key, so that nothing but the port tells them apart.
        sites = [
            Server(tmp_path_factory.mktemp("site"), DATABASE_URL="", YOOLOO_SECRET_KEY="k3y" * 20)
            for _ in range(2)
        ]
        for site in sites:
            stack.callback(site.start().stop)
        me = stack.enter_context(closing(Player(sites[0].url))).host()
        me.go_to(sites[1]).post("/new/", name="Other", rounds=1, pace=0)
        me.sign_up("Ann")
        assert "Your account is ready." not in me.go_to(sites[0]).sees("/accounts/")
        assert "Host Your profile You are a guest" in me.sees("/accounts/")
        assert "Your account is ready. Ann" in me.go_to(sites[1]).sees("/accounts/")
        me.post("/accounts/logout/")
        assert "Host Your profile You are a guest" in me.go_to(sites[0]).sees("/accounts/")


@pytest.mark.parametrize("before", [None, 8001], ids=["an earlier release", "another port"])
@pytest.mark.parametrize("has_session", [True, False])
def test_a_guest_is_known_by_the_cookies_from_before(db, before, has_session):
    at(before, browser := Client()).post("/new/", {"name": "Sam", "rounds": 1, "pace": 0})
    if not has_session:
        Session.objects.all().delete()
    assert who(at(8000, browser)).name == "Sam"


def test_a_site_leaves_a_cookie_alone_that_is_not_its_own(db):
    browser = at(8000, Client())
    browser.cookies.load({"sessionid": "s" * 32, "guest": "of-another-site"})
    assert set(browser.get("/").cookies) == {"csrftoken"}
    browser.post("/new/", {"name": "Sam", "rounds": 1, "pace": 0})
    assert who(browser).name == "Sam"
    assert [browser.cookies[name].value[:2] for name in ("sessionid", "guest")] == ["ss", "of"]
