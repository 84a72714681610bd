"""Two sites on one host. A browser sends each of them the cookies of both."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from tests.accounts.signing_in import sign_up, who
from tests.game import words
from tests.hosting.in_process import inside
from tests.hosting.sites import site_in


def at(port, browser):
    browser.defaults["HTTP_HOST"] = f"testserver:{port}" if port else "testserver"
    return browser


@pytest.mark.servers
def test_a_guest_of_one_site_and_a_member_of_another_share_a_browser(
    tmp_path_factory, settings, django_db_blocker
):
    # With one key, so that nothing but the port tells them apart.
    sites = {
        port: site_in(tmp_path_factory.mktemp("site"), YOOLOO_SECRET_KEY=settings.SECRET_KEY)
        for port in (8000, 8001)
    }
    browser = Client()

    @contextmanager
    def visiting(port):
        with django_db_blocker.unblock(), inside(sites[port]):
            at(port, browser)
            yield

    def profile(port):
        with visiting(port):
            return words(browser.get("/accounts/"))

    with visiting(8000):
        browser.post("/new/", {"name": "Host", "rounds": 1, "pace": 0})
    with visiting(8001):
        browser.post("/new/", {"name": "Other", "rounds": 1, "pace": 0})
        sign_up(browser, "Ann")
    assert "Your account is ready." not in profile(8000)
    assert "Host Your profile You are a guest" in profile(8000)
    assert "Your account is ready. Ann" in profile(8001)
    with visiting(8001):
        browser.post("/accounts/logout/")
    assert "Host Your profile You are a guest" in profile(8000)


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
