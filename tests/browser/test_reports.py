"""Drafts and the cursor reach the server soon enough, by whichever way is open."""

import re
from contextlib import ExitStack

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.models import Hand
from tests.accounts.signing_in import PASSWORD, with_password
from tests.browser.person import TV
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND
from tests.table.sockets.wire import Wire

SPOTS = "screen => [...screen.querySelectorAll('.place, .hand')].map((each) => each.className)"
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def slower(table, visitor, post):
    """The page of a player who has heard that another is at trick 8. Its clock stands."""
    table.lock(white=UP, blue=UP, red=SHIFTED)
    me = visitor(table.users["white"])
    me.page.clock.install()
    me.open(table.url).is_connected().stop_the_clock()
    post("blue", "cursor", round=1, up_to=8)
    me.until(lambda: any('"turned"' in frame for frame in me.heard))
    me.meddle("if (text.includes('cursor')) window.reports = (window.reports ?? 0) + 1; send(text)")
    return me


@pytest.fixture
def post(server, table):
    """For someone without a browser, through the server, so that the room hears of it."""
    return Wire(server, table, None).post


def requests_of(person):
    """Each by the last part of its address, apart from static files."""
    made = []
    person.page.on(
        "request", lambda request: made.extend(re.findall(r"(\w+)/(?:\?|$)", request.url))
    )
    return made


def test_a_round_and_its_showdown_take_a_players_two_locks_and_no_request_of_a_tv(
    table, seated, visitor, post
):
    table.lock(blue=WORKED_ROUND["blue"], red=WORKED_ROUND["red"])
    me, tv = seated(table, "white"), visitor(size=TV).open(table.url + "tv/").is_connected()
    me.until(lambda: me.page.locator("#talk-lines ol").count())
    mine, its = requests_of(me), requests_of(tv)
    me.lock(UP)
    me.tap(3)
    tv.sees("Trick 3 of 10")
    me.press("Reveal all")
    for colour in ("blue", "red"):
        post(colour, "lock", round=1, showdown=1, cards=10)
    tv.sees("picking")
    me.pick(4)
    tv.sees("Everyone has picked.")
    me.tap(1)
    me.sees("You take 19 points.")
    tv.sees("Wanda takes 19 points.")
    me.press("Next round")
    me.sees("Round 2 · Sort your cards")
    me.until(lambda: table.view("white").round_number == 2)
    me.has_order(table.view("white").own_cards()[0])
    expect(me.page).to_have_title("(1) Round 2 · YooLoo")
    expect(tv.table("Round 1 results")).to_be_visible()
    assert (mine, its) == (["lock", "lock"], [])


def test_a_watcher_in_a_crowd_sees_the_end_with_no_request(new_table, server, visitor):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    with ExitStack() as sockets:
        wire = Wire(server, game, sockets)
        for _other in range(12):
            wire.listen()
        watcher = visitor().open(game.url).is_connected()
        requests = requests_of(watcher)
        wire.post("red", "cursor", round=1, up_to=10)
        expect(watcher.table("Round 1 results")).to_be_visible()
    assert requests == []
    watcher.press("Final standings")
    watcher.sees("Rosa wins the match!")


def test_a_pushed_round_is_marked_as_the_server_would_have_marked_it(new_table, seated):
    game = new_table(people=4)
    game.play_round("blue")
    game.lock(white=UP, red=UP, yellow=UP)
    me = seated(game, "blue")
    me.lock(SHIFTED)
    for step, goes_on in enumerate(["Reveal next", "Reveal all", "Next round", "OK"]):
        expect(me.button(goes_on)).to_be_visible()
        me.until(lambda step=step: game.view("blue").place == (13, 14, 26, 26)[step])
        me.until(lambda step=step: game.view("blue").round_number == 2 + step // 3)
        fetched = me.in_a_new_tab(game.url)
        assert on_stage(me) == on_stage(fetched)
        fetched.page.close()
        me.press(goes_on)


def on_stage(person):
    screen = person.page.locator("#table > .screen")
    screen.evaluate("screen => screen.querySelector('.hint')?.remove()")
    return screen.aria_snapshot(), screen.evaluate(SPOTS)


def test_taps_behind_the_quickest_player_are_reported_when_the_page_hides(table, slower):
    slower.tap(3)
    assert slower.page.evaluate("window.reports") is None
    slower.page.evaluate(HIDE)
    slower.until(lambda: table.view("white").revealed == 3)


def test_taps_behind_the_quickest_player_are_reported_together_in_the_end(table, slower):
    slower.tap(3)
    slower.let_pass(20)
    slower.until(lambda: table.view("white").revealed == 3)
    assert slower.page.evaluate("window.reports") == 1


def test_a_watcher_without_a_socket_follows_whoever_overtakes(table, slower, visitor):
    watcher = visitor().block_sockets().open(table.url)
    watcher.sees("Trick 8 of 10")
    slower.tap(9)
    watcher.sees("Trick 9 of 10")


def test_my_place_follows_me_to_another_device_and_back(table, seated):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    phone = seated(table, "white")
    phone.tap(3)
    laptop = seated(table, "white")
    laptop.sees("Trick 3 of 10")
    laptop.tap(2)
    phone.sees("Trick 5 of 10")
    laptop.press("Reveal all")
    laptop.press("Next round")
    phone.sees("Round 2 · Sort your cards")


def test_my_place_survives_a_reload_that_the_server_never_heard_of(table, slower):
    slower.page.context.route("**/cursor/", lambda route: route.abort())
    slower.tap(4)
    slower.block_sockets().page.reload()
    Hand.objects.update(revealed=0)  # in case the closing page got a last word in
    slower.page.reload()
    slower.sees("Rosa takes 4 points.")


@pytest.mark.parametrize("sockets", [True, False])
def test_the_last_trick_of_a_match_is_reported_until_it_is_acknowledged(new_table, seated, sockets):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    me, attempts = seated(game, "white", sockets=sockets), []
    me.meddle("if (!text.includes('cursor')) send(text)")
    me.page.route("**/cursor/", lambda route: (attempts.append(1), route.abort()), times=2)
    me.press("Reveal all")
    me.until(lambda: len(attempts) == 1)
    assert not game.match.is_finished
    me.until(lambda: len(attempts) == 2)
    me.sees("Rosa wins the match!")


def test_a_draft_that_a_dead_socket_swallows_is_sent_by_http(table, seated):
    me = seated(table, "white")
    me.meddle("")
    me.sort(DOWN)
    me.until(lambda: table.draft("white") == DOWN)


def test_signing_in_again_in_another_tab_costs_no_move(table, seated):
    with_password(table.users["white"])
    me = seated(table, "white")
    tab = me.page.context.new_page()
    tab.goto("/accounts/login/")  # which replaces the session and the form token
    tab.get_by_label("Username").fill("Wanda")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_role("link", name="Account")).to_be_visible()
    me.lock(DOWN)
    assert table.cards("white") == DOWN


def test_a_guest_whose_session_ran_out_plays_on_with_a_new_one(visitor):
    me = visitor().open("/")
    me.press("Play against bots")
    me.is_connected()
    Session.objects.all().delete()
    me.lock(DOWN)
    expect(me.button("Reveal next")).to_be_visible()
    assert Session.objects.filter(pk__in=[c["value"] for c in me.page.context.cookies()]).exists()
