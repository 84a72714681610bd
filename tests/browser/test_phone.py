import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from games.models import Match
from tests.browser.person import SMALL_PHONE
from tests.browser.remote import Remote
from tests.game import SHIFTED, UP

WATCH_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => shifted += shift.value))
    .observe({ type: "layout-shift", buffered: true })"""
PAINTED = """new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
    .then(() => shifted)"""


def test_home_and_the_first_hand_take_at_most_50_kb_all_our_own_and_cached_for_good(
    visitor, server
):
    me, sizes, addresses, responses = visitor(), [], [], []
    me.page.on("response", lambda response: responses.append(response))
    network = me.devtools
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    me.open("/")
    me.press("Play against bots")
    assert len(me.is_connected().order) == 10
    assert 20_000 < sum(sizes) + sum(map(len, me.heard)) <= 50_000
    assert all(address.startswith(server.url) for address in addresses)

    static = [response for response in responses if "/static/" in response.url]
    assert len(static) >= 3
    for response in static:
        assert re.search(r"\.[0-9a-f]{12}\.", response.url)
        assert "immutable" in response.headers["cache-control"]
    assert next(r for r in static if r.url.endswith(".css")).headers["content-encoding"] == "br"


def test_nothing_shifts_as_a_page_loads(new_table, visitor, server):
    sorting = new_table(people=6)
    sorting.play_round()
    lobby, slow = (
        new_table(users=sorting.users, start=False),
        new_table(users=sorting.users, pace=86400),
    )
    me = visitor(sorting.users["white"], size=SMALL_PHONE, timezone_id="UTC")
    me.page.context.add_cookies([{"name": "zone", "value": "UTC", "url": server.url}])
    me.page.add_init_script(WATCH_SHIFTS)
    # Scripts arrive after the first paint, as on a slow network.
    held = []
    me.page.route("**/page.*.js", lambda route: held.append(route))
    for path in ("/", "/history/", sorting.url, lobby.url, slow.url):
        with me.page.expect_request("**/page.*.js"):
            me.page.goto(path, wait_until="commit")
        expect(me.page.locator("h1")).to_be_visible()
        me.page.evaluate(PAINTED)
        held.pop().continue_()
        me.page.wait_for_load_state()
        assert me.page.evaluate(PAINTED) < 0.001, path


def test_the_site_can_be_installed_to_the_home_screen(visitor):
    me = visitor().open("/")
    found = me.devtools.send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = me.page.request.get(found["url"]).json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        width = int.from_bytes(me.page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"


def test_the_history_has_dates_in_the_readers_time_zone_and_downloads_whole(new_table, visitor):
    game = new_table(rounds=1).play_out()
    late = datetime(2026, 3, 1, 23, 30, tzinfo=UTC)
    Match.objects.update(created_at=late, ended_at=late)
    me = visitor(game.users["white"], timezone_id="Asia/Tokyo").open("/history/")
    me.sees("2 Mar 2026")
    assert "2 Mar 2026" in me.page.request.get("/history/").text()  # now the server knows too

    me.unfold("Filter and export")
    for link, last_words in (("Export as CSV", "55,0,55,1,\n"), ("Export as JSON", "]}\n")):
        with me.page.expect_download() as download:
            me.press(link)
        text = download.value.path().read_text(encoding="utf-8")
        assert (game.code in text, text.endswith(last_words)) == (True, True)


def test_pushes_come_in_my_language_which_the_menu_changes(table, seated, server):
    german, others = seated(table, "white", locale="de-DE"), Remote(server, table)
    others.lock(red=SHIFTED)
    expect(german.rival("Rosa").get_by_text("fertig")).to_be_visible()
    expect(german.page.locator("#announcer")).to_have_text("Rosa ist bereit.")
    german.confirm()
    others.lock(blue=UP)
    german.sees("Alle sind bereit.")
    german.press("Menü")
    german.press("English")
    german.sees("Everyone is ready.")


def test_a_regular_types_a_code_after_one_tap_on_a_home_page_of_one_screen(new_table, visitor):
    played = new_table(rounds=1).play_out()
    played.revenge().play_out()
    for _ in range(4):
        new_table(users=played.users, pace=86400)
    lobby, me = new_table(start=False), visitor(played.users["white"]).open("/")
    assert me.page.evaluate("document.documentElement.scrollHeight / innerHeight") < 1.1
    me.unfold("Code")
    me.page.keyboard.type(f"{lobby.code}\n")
    expect(me.button("Join")).to_be_visible()


def test_a_wrong_code_is_explained_in_view_on_a_small_phone(visitor):
    me = visitor(size=SMALL_PHONE, locale="de-DE").open("/?code=nope")
    expect(me.page.locator("#code-error")).to_be_in_viewport(ratio=1)
