import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from games.models import Match
from tests.browser.person import SMALL_PHONE
from tests.game import SHIFTED, UP

WATCH_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => shifted += shift.value))
    .observe({ type: "layout-shift", buffered: true })"""
PAINTED = """new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))
    .then(() => shifted)"""
WATCH_WAKE_LOCK = """navigator.wakeLock.request = async () => {
    window.awake = true;
    return { release: () => window.awake = false };
}"""
WATCH_CALLS = """window.calls = [];
navigator.vibrate = () => calls.push("buzz");
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => calls.push("tone")"""


def test_home_and_the_first_hand_take_at_most_50_kb_all_from_our_own_origin(visitor, server):
    me, sizes, addresses = visitor(), [], []
    network = me.page.context.new_cdp_session(me.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on("Network.requestWillBeSent", lambda event: addresses.append(event["request"]["url"]))
    me.open("/")
    me.press("Play against bots")
    assert len(me.is_connected().order) == 10
    assert 20_000 < sum(sizes) + sum(map(len, me.heard)) <= 50_000
    assert all(address.startswith(server.url) for address in addresses)


def test_static_files_are_hashed_compressed_and_cached_for_good(visitor):
    me, responses = visitor(), []
    me.page.on("response", lambda response: responses.append(response))
    me.open("/")
    static = [response for response in responses if "/static/" in response.url]
    assert len(static) >= 3
    for response in static:
        assert re.search(r"\.[0-9a-f]{12}\.", response.url)
        assert "immutable" in response.headers["cache-control"]
    assert next(r for r in static if r.url.endswith(".css")).headers["content-encoding"] == "br"


def test_nothing_shifts_as_a_page_loads(new_table, visitor):
    sorting = new_table(people=6)
    sorting.play_round()
    lobby, slow = (
        new_table(users=sorting.users, start=False),
        new_table(users=sorting.users, pace=86400),
    )
    me = visitor(sorting.users["white"], size=SMALL_PHONE).open("/rules/")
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
    found = me.page.context.new_cdp_session(me.page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = me.page.request.get(found["url"]).json()
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        width = int.from_bytes(me.page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"


def test_the_screen_stays_awake_until_the_match_is_over(new_table, visitor):
    game = new_table(rounds=1)
    me = visitor(game.users["white"])
    me.page.add_init_script(WATCH_WAKE_LOCK)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    assert me.open(game.url).page.evaluate("awake")
    me.press("Reveal all")
    expect(me.table("Final standings")).to_be_visible()
    assert not me.page.evaluate("awake")


def test_the_phone_sounds_and_buzzes_when_the_table_needs_me_but_only_if_asked(
    table, visitor, seated
):
    loud, _quiet = people = visitor(table.users["white"]), visitor(table.users["blue"])
    for person in people:
        person.page.add_init_script(WATCH_CALLS)
        person.open(table.url).confirm()
    loud.press("Menu")
    loud.page.get_by_label("Sounds").check()
    loud.press("Back to the table")
    loud.page.evaluate("calls.length = 0")
    seated(table, "red").confirm()
    for person in people:
        expect(person.button("Reveal next")).to_be_visible()
    assert [set(person.page.evaluate("calls")) for person in people] == [{"buzz", "tone"}, set()]


def test_dates_are_in_the_readers_time_zone(table, visitor):
    Match.objects.update(created_at=datetime(2026, 3, 1, 23, 30, tzinfo=UTC))
    for zone, date in (("Asia/Tokyo", "2 Mar 2026"), ("America/Lima", "1 Mar 2026")):
        me = visitor(table.users["white"], timezone_id=zone).open("/history/")
        me.sees(date)
        assert date in me.page.reload().text()


def test_people_at_one_table_each_get_their_own_language_in_pushes_too(table, seated):
    german, english = seated(table, "white", locale="de-DE"), seated(table, "blue")
    seated(table, "red").confirm()
    expect(german.rival("Rosa").get_by_text("fertig")).to_be_visible()
    expect(german.page.locator("#announcer")).to_have_text("Rosa ist bereit.")
    expect(english.page.locator("#announcer")).to_have_text("Rosa is ready.")
    german.confirm()
    english.confirm()
    german.sees("Alle sind bereit.")
    german.press("Menü")
    german.press("English")
    german.sees("Everyone is ready.")


def test_exports_download_whole(new_table, visitor):
    game = new_table(rounds=3).play_out()
    me = visitor(game.users["white"]).open("/history/")
    me.unfold("Filter and export")
    for link, last_words in (("Export as CSV", "55,0,165,1,\n"), ("Export as JSON", "]}\n")):
        with me.page.expect_download() as download:
            me.press(link)
        text = download.value.path().read_text(encoding="utf-8")
        assert (game.code in text, text.endswith(last_words)) == (True, True)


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
