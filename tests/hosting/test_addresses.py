"""Which of a laptop's addresses its QR code carries, and who may change that."""

import sys

import ifaddr
import pytest
import segno
from playwright.sync_api import expect, sync_playwright

from accounts import adapters, addresses
from tests.browser.conftest import BROWSERS, QUIET
from tests.game import client_of, member
from tests.hosting.programs import find
from tests.server import ROOT
from yooloo_site.hosting import proxies

WIFI, CABLE = "192.168.178.20", "10.1.2.3"
AT_THE_LAPTOP = {"HTTP_HOST": "localhost:8000", "REMOTE_ADDR": "127.0.0.1"}
ON_THE_TV = {"HTTP_HOST": f"{WIFI}:8000", "REMOTE_ADDR": "192.168.178.40"}


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*pairs):
        found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in pairs]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    return plug_in


@pytest.fixture
def lobby(plug_in, monkeypatch, new_table):
    plug_in(("lo", "127.0.0.1"), ("eth0", CABLE), ("wlan0", WIFI))
    monkeypatch.setattr(addresses, "_listener", addresses._Listener("0.0.0.0"))
    return new_table(start=False)


def pick(lobby, ip, where=AT_THE_LAPTOP, back=None):
    fields = {"address": ip, "next": back or lobby.url}
    return lobby.client("white").post("/address/pick/", fields, **where)


def page(lobby, path="", where=AT_THE_LAPTOP):
    return lobby.client("white").get(lobby.url + path, **where).text


def qr_code(lobby, ip):
    link = f"http://{ip}:8000{lobby.url}"
    return segno.make(link).svg_inline(omitsize=True, border=3, light="#fff")


@pytest.mark.parametrize(
    "virtual",
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.17.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.22.48.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("TAP-Windows Adapter V9", "192.168.9.6"),
        ("WireGuard Tunnel", "192.168.9.6"),
        ("bridge100", "192.168.64.1"),
        ("bridge101", "192.168.2.1"),
        ("vnic0", "10.211.55.2"),
        ("utun4", "192.168.9.6"),
        ("vboxnet0", "192.168.56.1"),
        ("virbr0", "192.168.122.1"),
        ("br-5d41402abc4b", "192.168.16.1"),
        ("ztabcdef", "192.168.191.7"),
        ("Ethernet 3", "192.168.56.102"),
        ("Ethernet 4", "192.168.33.1"),
    ],
    ids=lambda pair: pair[0],
)
def test_the_real_network_wins(plug_in, virtual):
    for real in [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", WIFI),
        ("Realtek PCIe GbE Family Controller", CABLE),
        ("en0", "172.20.10.2"),
        ("enp3s0", CABLE),
        ("br0", CABLE),
    ]:
        plug_in(virtual, real)
        assert adapters.best_first()[0].ip == real[1]


def test_a_real_network_behind_a_hyper_v_switch_wins_over_the_made_up_one(plug_in):
    name = "Hyper-V Virtual Ethernet Adapter"
    plug_in((name, "172.22.48.1"), (f"{name} #2", CABLE))
    assert adapters.best_first()[0].ip == CABLE


def test_the_picked_address_shows_in_the_lobby_and_on_the_tv(lobby):
    assert qr_code(lobby, WIFI) in page(lobby)
    assert pick(lobby, CABLE)["Location"] == lobby.url
    assert qr_code(lobby, CABLE) in page(lobby)
    assert qr_code(lobby, CABLE) in page(lobby, "tv/", ON_THE_TV)


def test_the_laptop_may_be_opened_by_an_address_of_its_own(lobby):
    by_cable = {"HTTP_HOST": f"{CABLE}:8000", "REMOTE_ADDR": CABLE}
    assert qr_code(lobby, WIFI) in page(lobby, where=by_cable)
    assert pick(lobby, CABLE, by_cable).status_code == 302


@pytest.mark.parametrize(
    "where",
    [
        ON_THE_TV,
        AT_THE_LAPTOP | {"REMOTE_ADDR": "192.168.178.40"},
        {"HTTP_HOST": "192.168.178.40", "REMOTE_ADDR": "192.168.178.40"},
        AT_THE_LAPTOP | {"HTTP_HOST": "party.tunnel.example"},
        AT_THE_LAPTOP | {"HTTP_X_FORWARDED_FOR": "192.0.2.9"},
    ],
    ids=["a phone", "says localhost", "names itself", "a tunnel", "a proxy"],
)
def test_nobody_elsewhere_sees_the_choice_or_can_make_it(lobby, where):
    assert "Use this address" not in page(lobby, where=where)
    assert pick(lobby, CABLE, where).status_code == 403
    assert qr_code(lobby, WIFI) in page(lobby)


@pytest.mark.parametrize("ip", ["192.0.2.9", "127.0.0.1", "elsewhere.example", ""])
def test_only_a_real_address_can_be_picked(lobby, ip):
    pick(lobby, ip)
    text = page(lobby)
    assert "no longer has that address" in text
    assert qr_code(lobby, WIFI) in text


@pytest.mark.parametrize("back", ["//elsewhere.example/", "https://elsewhere.example/", "word"])
def test_picking_leads_to_no_other_site(lobby, back):
    assert pick(lobby, CABLE, back=back)["Location"] == "/"


def test_a_picked_address_is_given_up_with_its_cable(lobby, plug_in):
    pick(lobby, CABLE)
    plug_in(("wlan0", WIFI))
    assert qr_code(lobby, WIFI) in page(lobby)
    assert "Use this address" not in page(lobby)


def test_a_site_with_a_public_address_offers_no_choice(lobby, settings):
    settings.PUBLIC_URL = "http://cards.example.org"
    assert "Use this address" not in page(lobby)
    assert "/address/" not in page(lobby, "tv/")


# It listens on loopback alone, and takes itself for a laptop on two networks.
LAPTOP = f"""
import sys, ifaddr
sys.path.insert(0, {str(ROOT)!r})
from accounts import addresses
from yooloo_site import cli
addresses.EVERY_INTERFACE = ("127.0.0.1",)
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)])
    for name, ip in [("Intel(R) Wi-Fi 6 AX201", {WIFI!r}), ("Realtek PCIe GbE", {CABLE!r})]
]
cli.main()
"""


@pytest.mark.servers
def test_an_open_tv_follows_the_pick_by_itself(new_site, new_player):
    chromium = find(*BROWSERS)
    site = new_site(program=[sys.executable, "-c", LAPTOP]).start()
    player = new_player(site).host()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        host, tv = (browser.new_page(base_url=site.url, locale="en-GB") for _ in range(2))
        for name, value in player.http.cookies.items():
            host.context.add_cookies([{"name": name, "value": value, "url": site.url}])
        host.goto(player.table)
        with tv.expect_response(lambda response: "/address/" in response.url) as first:
            tv.goto(f"{player.table}tv/")
        assert first.value.status == 204

        host.get_by_text("Phones cannot connect?").click()
        expect(host.get_by_label(WIFI)).to_be_checked()
        host.get_by_label(CABLE).check()
        host.get_by_role("button", name="Use this address").click()
        link = f"http://{CABLE}:{site.port}{player.table}"
        expect(host.locator("[data-link]")).to_have_text(link, timeout=30_000)
        expect(tv.get_by_text(link)).to_be_visible(timeout=30_000)
    assert site.log.read_text() == ""


TUNNEL = "party.tunnel.example"


def come_through_the_tunnel(user, **headers):
    client_of(user).get("/rules/", secure=True, headers={"Host": TUNNEL, **headers})


def caller_seen(host=TUNNEL, peer="127.0.0.1"):
    headers = [(b"host", host.encode()), (b"x-forwarded-for", b"192.0.2.1, 192.0.2.9")]
    scope = {"type": "http", "client": (peer, 4711), "headers": headers}
    return proxies.as_the_browser_sent_it(scope)["client"][0]


@pytest.fixture
def owner(lobby):
    owner = member("Olga")
    owner.is_superuser = True
    owner.save()
    return owner


def test_mail_names_a_tunnel_and_limits_see_its_callers_once_the_owner_has_come_through(owner):
    come_through_the_tunnel(member("Eve"), **{"X-Forwarded-For": "192.0.2.9"})
    assert (addresses.site_url(), caller_seen()) == (f"http://{WIFI}:8000", "127.0.0.1")
    come_through_the_tunnel(owner, **{"X-Forwarded-For": "192.0.2.5"})
    assert (addresses.site_url(), caller_seen()) == (f"https://{TUNNEL}", "192.0.2.9")
    assert caller_seen(peer="192.168.178.40") == "192.168.178.40"
    assert caller_seen(host="other.example") == "127.0.0.1"


def test_behind_a_tunnel_that_names_no_caller_nobody_can_name_their_own(owner):
    come_through_the_tunnel(owner)
    assert (addresses.site_url(), caller_seen()) == (f"https://{TUNNEL}", "127.0.0.1")
