"""Drafts and the cursor reach the server soon enough, by whichever way is open."""

import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.person import DESKTOP
from tests.browser.remote import Remote
from tests.game import SHIFTED, UP, WORKED_ROUND
from tests.table.sockets.wire import Wire

SPOTS = "screen => [...screen.querySelectorAll('.place, .hand')].map((each) => each.className)"
HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def requests_of(person):
    """Each by the last part of its address, apart from static files."""
    made = []
    person.page.on(
        "request", lambda request: made.extend(re.findall(r"(\w+)/(?:\?|$)", request.url))
    )
    return made


def test_a_round_and_its_showdown_take_a_players_two_locks_and_no_request_of_a_tv(
    table, seated, visitor, server
):
    table.lock(blue=WORKED_ROUND["blue"], red=WORKED_ROUND["red"])
    me, tv = seated(table, "white"), visitor(size=DESKTOP).open(table.url + "tv/").is_connected()
    me.until(lambda: me.page.locator("#talk-lines ol").count())
    mine, its = requests_of(me), requests_of(tv)
    me.lock(UP)
    me.tap(2)
    tv.sees("Trick 2 of 10")
    me.press("Ouch!")
    expect(tv.page.locator(".bubble")).to_have_text("Ouch!")
    me.press("Reveal all")
    Remote(server, table).pick(blue=10, red=10)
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
        Remote(server, game).reveal("red")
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
    fetched = me.in_a_new_tab("about:blank")
    for step, goes_on in enumerate(["Reveal next", "Reveal all", "Next round", "OK"]):
        expect(me.button(goes_on)).to_be_visible()
        me.until(lambda step=step: game.view("blue").place == (13, 14, 26, 26)[step])
        me.until(lambda step=step: game.view("blue").round_number == 2 + step // 3)
        assert on_stage(me) == on_stage(fetched.open(game.url))
        if goes_on != "OK":
            me.press(goes_on)


def on_stage(person):
    screen = person.page.locator("#table > .screen")
    screen.evaluate("screen => screen.querySelector('.hint')?.remove()")
    return screen.aria_snapshot(), screen.evaluate(SPOTS)


def test_taps_behind_the_quickest_player_are_reported_later_and_overtaking_at_once(
    table, visitor, server
):
    def is_stored(trick):
        me.until(lambda: table.view("white").revealed == trick)

    table.lock(white=UP, blue=UP, red=SHIFTED)
    me, others = visitor(table.users["white"]), Remote(server, table)
    me.page.clock.install()
    me.open(table.url).is_connected().stop_the_clock()
    me.meddle("if (text.includes('cursor')) window.reports = (window.reports ?? 0) + 1; send(text)")
    others.reveal("blue", up_to=3)
    me.until(lambda: any('"trick": 3' in frame for frame in me.heard))
    me.tap(2)
    assert me.page.evaluate("window.reports") is None
    me.let_pass(20)
    is_stored(2)
    assert me.page.evaluate("window.reports") == 1
    me.tap(2)
    is_stored(4)

    others.reveal("blue", up_to=8)
    me.until(lambda: any('"trick": 8' in frame for frame in me.heard))
    me.tap(1)
    assert me.page.evaluate("window.reports") == 2
    me.page.evaluate(HIDE)
    is_stored(5)


def test_my_place_survives_a_reload_unreported_and_follows_my_other_device(table, seated, server):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    phone, laptop = seated(table, "white"), Remote(server, table)
    phone.meddle("if (!text.includes('cursor')) send(text)")
    phone.page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")  # nor a last word
    phone.tap(2)
    assert table.view("white").revealed == 0
    phone.heard.clear()
    phone.page.reload()
    phone.is_connected().sees("Rosa takes 2 points.")

    laptop.reveal("white", up_to=5)
    phone.sees("Trick 5 of 10")
    laptop.reveal("white")
    laptop.post("white", "cursor", round=2, up_to=0)
    phone.sees("Round 2 · Sort your cards")


def test_the_last_trick_of_a_match_is_reported_until_it_is_acknowledged(new_table, visitor):
    def lose(route):
        was_finished.append(game.match.is_finished)
        route.abort()

    game, was_finished = new_table(rounds=1), []
    game.lock(white=UP, blue=UP, red=SHIFTED)
    me = visitor(game.users["white"])
    me.page.clock.install()
    me.open(game.url).is_connected().meddle("if (!text.includes('cursor')) send(text)")
    me.page.route("**/cursor/", lose, times=2)
    me.press("Reveal all")
    me.hurry_until(lambda: len(was_finished) == 2)
    me.hurry_until(lambda: game.match.is_finished)
    me.sees("Rosa wins the match!")
    assert was_finished == [False, False]
