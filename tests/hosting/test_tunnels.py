"""A site with no settings behind an HTTPS tunnel, of each kind that there is."""

import socket
from functools import partial

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.hosting.player import PATIENCE
from yooloo_site import error_pages

pytestmark = pytest.mark.servers

NAME = "party.tunnel.example"
PUBLIC = f"https://{NAME}"
TUNNELS = {
    "keeps the host": {"Host": NAME, "X-Forwarded-Proto": "https"},
    "only unwraps TLS": {"Host": NAME},
    "names the port": {"Host": f"{NAME}:443", "X-Forwarded-Proto": "https"},
    "rewrites the host": {"X-Forwarded-Host": NAME, "X-Forwarded-Proto": "https"},
    "is one of two": {"X-Forwarded-Host": f"{NAME}, inner", "X-Forwarded-Proto": "https, http"},
    "follows the standard": {"Forwarded": f'for=192.0.2.9;host="{NAME}";proto=https'},
}


@pytest.fixture(scope="module")
def site(new_shared_site):
    return new_shared_site().start()


def send_secure_cookies(player, request):
    request.headers["Cookie"] = "; ".join(f"{c.name}={c.value}" for c in player.http.cookies.jar)


@pytest.fixture
def through(site, new_player):
    def visit(headers, origin=PUBLIC):
        player = new_player(site, origin=origin)
        player.http.headers.update({**headers, "Referer": f"{PUBLIC}/"})
        # The browser's own connection, to the tunnel, is the secure one.
        player.http.event_hooks["request"] = [partial(send_secure_cookies, player)]
        return player

    return visit


def open_socket(site, player, headers):
    others = {name: value for name, value in headers.items() if name != "Host"}
    host = headers.get("Host", f"127.0.0.1:{site.port}")
    return connect(
        f"ws://{host}/ws{player.table}",
        sock=socket.create_connection(("127.0.0.1", site.port), PATIENCE),
        origin=player.origin,
        additional_headers=others,
    )


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_forms_htmx_sockets_and_the_shared_link_work(site, through, headers):
    host = through(headers).host()
    host.does("add-bot")
    assert f">{PUBLIC}{host.table}<" in host.http.get(host.table).text
    with open_socket(site, host, headers) as line:
        assert line.response.status_code == 101


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_every_cookie_that_is_set_through_it_is_secure(through, headers):
    host = through(headers).host()
    host.does("add-bot")
    host.post("/accounts/language/", language="de")
    assert {cookie.name.split("-")[0]: cookie.secure for cookie in host.http.cookies.jar} == {
        **dict.fromkeys(["csrftoken", "guest", "sessionid", "django_language"], True)
    }


def test_a_phone_on_the_same_sites_wifi_gets_cookies_that_it_can_keep(site, new_player):
    assert {cookie.secure for cookie in new_player(site).host().http.cookies.jar} == {False}


def test_a_tunnel_may_rewrite_the_origin_along_with_the_host(site, through):
    through(TUNNELS["rewrites the host"], origin=site.url).host().does("add-bot")


@pytest.mark.parametrize("headers", TUNNELS.values(), ids=TUNNELS)
def test_a_page_on_another_site_can_still_neither_post_nor_listen(site, through, headers):
    host = through(headers).host()
    for origin in ("https://elsewhere.example", f"{PUBLIC}.example", "null"):
        host.origin = origin
        assert host.tries("add-bot").status_code == 403, origin
        with pytest.raises(InvalidStatus, match=r"40[03]"):
            open_socket(site, host, headers)


def test_a_tunnel_that_hides_the_address_gets_the_setting_named(db, monkeypatch, caplog):
    [once_an_hour] = error_pages.logger.filters
    monkeypatch.setattr(once_an_hour, "quiet_until", {})
    browser = Client(enforce_csrf_checks=True, headers={"Origin": PUBLIC})
    page = browser.post("/new/")
    notice = browser.post("/new/", headers={"HX-Request": "true", "Accept-Language": "de"})
    assert (page.status_code, "set YOOLOO_PUBLIC_URL" in page.text) == (403, True)
    assert (notice.status_code, "setze YOOLOO_PUBLIC_URL" in notice.text) == (403, True)
    assert notice.headers["Content-Type"].startswith("text/plain")
    [line] = caplog.messages
    assert f"'{PUBLIC}' was refused" in line
    assert "YOOLOO_PUBLIC_URL" in line
