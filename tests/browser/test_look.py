"""What the look promises beyond its layout."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.table.actions import lobby
from tests.browser.person import PHONE, SMALL_PHONE, resize
from tests.browser.remote import Remote
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND

ANIMATED = """() => [...new Set(document.getAnimations().flatMap(
    ({ effect }) => effect.getKeyframes().flatMap(Object.keys)))]"""
TIMING = {"offset", "computedOffset", "easing", "composite", "pointerEvents"}
# As Safari does: granted only while a tap is being handled.
ONLY_ON_A_TAP = """window.granted = new Set();
const isTap = () => window.event?.type === "click";
navigator.wakeLock.request = async () => {
    window.hasAsked = true;
    if (!isTap()) throw new DOMException("", "NotAllowedError");
    granted.add("wake lock");
    return { release: () => granted.delete("wake lock") };
};
Object.defineProperty(AudioContext.prototype, "state", { get: () => "suspended" });
AudioContext.prototype.resume = () => isTap() && granted.add("audio")"""
HEAR = """window.calls = [];
navigator.vibrate = () => calls.push("buzz");
OscillatorNode.prototype.stop = () => {};
OscillatorNode.prototype.start = function () { calls.push(this.frequency.value) }"""


def test_a_trick_is_there_at_once_or_in_three_beats_that_hold_no_quick_tapper_back(table, seated):
    table.lock(**WORKED_ROUND)
    me = seated(table, "white", reduced_motion="reduce")
    points = me.page.locator("[data-points]")
    me.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.button("Reveal next").press("Enter")
    assert me.page.locator(".pot").inner_text().split() == ["1", "pot", "1"]
    me.page.keyboard.press("Enter")
    assert points.all_inner_texts() == ["0", "3", "0"]
    assert set(me.page.evaluate(ANIMATED)) <= TIMING

    me.page.emulate_media(reduced_motion="no-preference")
    for _ in range(4):
        me.page.keyboard.press("Enter")
    assert "Rosa takes 11 points." in me.page.locator("#trick-verdict").inner_text()
    moving = "parts => parts.map((part) => part.getAnimations().length > 0)"
    turned, knocked, flying = (
        me.page.locator(selector).evaluate_all(moving)
        for selector in (".played > .card", ".played", ".loot .card")
    )
    # Blue, red and then white: the two 6s meet, and red gets the 5 and the 6.
    assert (turned, knocked, flying) == ([True] * 3, [True, False, True], [True] * 2)
    assert set(me.page.evaluate(ANIMATED)) - TIMING <= {"transform", "opacity"}
    expect(points).to_have_text(["7", "3", "0"])
    me.page.evaluate("document.getAnimations().forEach((each) => each.effect && each.finish())")
    expect(points).to_have_text(["7", "14", "0"])
    expect(me.page.locator(".leaders b")).to_have_text(["14", "7", "0"])


def test_scouting_shows_a_rivals_last_order_and_where_i_would_cancel_it_until_switched_off(
    table, seated
):
    table.play_round(winner="red")
    me = seated(table, "white")
    chips, marked = me.page.locator(".scouted b"), me.page.locator(".cancels .coin")
    me.sort(UP)
    expect(me.slot(10)).to_have_accessible_description(re.compile("^Rosa ?, last round. 1"))
    expect(chips).to_have_text(list(map(str, SHIFTED)))
    expect(marked).to_have_count(0)
    me.rival("Boris").click()
    me.sees("Boris, last round.")
    expect(marked).to_have_count(10)
    me.sort([2, 1, *UP[2:8], 10, 9])
    expect(marked).to_have_text(list("345678"))

    me.press("Menu")
    me.page.get_by_label("Show what the others played last round").uncheck()
    expect(chips.first).to_be_hidden()
    me.page.reload()  # which forgets neither the rival nor the switch
    expect(chips).to_have_text(list(map(str, UP)))
    expect(chips.first).to_be_hidden()


def test_a_new_face_shows_in_the_lobby_at_once_be_it_mine_or_anothers(new_table, seated, server):
    game = new_table(people=2, start=False)
    User.objects.update(face="fox")
    me = seated(game, "white")
    Remote(server, game).post("blue", "face", face="whale")
    expect(me.page.locator(".seats use[href$='#whale']")).to_have_count(1)
    me.press("Colour and face")
    me.press("Octopus")
    expect(me.page.locator(".seats use[href$='#octopus']")).to_have_count(1)


def test_the_phone_sounds_and_buzzes_for_each_event_but_only_if_asked(table, visitor, server):
    def calls():
        return set(me.page.evaluate("calls.splice(0)"))

    table.lock(white=UP, blue=UP)
    me, others = visitor(table.users["white"]), Remote(server, table)
    me.page.add_init_script(HEAR)
    me.open(table.url).is_connected()
    others.lock(red=SHIFTED)
    me.press("Reveal all")
    me.press("Next round")
    assert calls() == set()

    me.press("Menu")
    me.page.get_by_label("Sounds").check()
    me.press("Back to the table")
    expect(me.button("Sound")).to_have_attribute("aria-pressed", "true")
    me.lock(UP)
    assert 392 in calls()  # the lock
    table.move_on("blue", "red")
    table.lock(blue=UP)
    others.lock(red=SHIFTED)
    me.until(lambda: "buzz" in me.page.evaluate("calls"))
    assert 660 in calls()  # the table needs me
    me.tap(1)
    assert {330, 196, 1047} <= calls()  # the turn, the cancel and the win
    me.press("Sound")
    me.tap(1)
    assert calls() == set()


def test_a_tap_asks_again_for_audio_and_for_a_wake_lock_that_lasts_to_the_end(
    new_table, visitor, server
):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    me = visitor(game.users["white"])
    me.page.context.add_cookies([{"name": "sound", "value": "on", "url": server.url}])
    me.page.add_init_script(ONLY_ON_A_TAP)
    assert me.open(game.url).page.evaluate("[hasAsked, ...granted]") == [True]
    me.tap(1)
    assert me.page.evaluate("[...granted].sort()") == ["audio", "wake lock"]
    me.press("Reveal all")
    expect(me.table("Final standings")).to_be_visible()
    me.until(lambda: me.page.evaluate("[...granted]") == ["audio"])


def test_scripts_that_fail_stop_no_other(table, visitor):
    table.lock(blue=UP, red=SHIFTED)
    me, broken = visitor(table.users["white"]), ("announce", "clock", "sound", "beats")
    nonsense = {"content_type": "text/javascript", "body": "not ( javascript"}
    for name in broken:
        me.page.route(f"**/{name}.*.js", lambda route: route.fulfill(**nonsense))
    me.open(table.url).lock(DOWN)
    me.tap(2)
    me.sees("Trick 2 of 10")
    assert len(me.errors) == len(broken)
    me.errors.clear()


def test_a_browser_that_keeps_no_cookies_or_is_too_old_is_told(new_table, visitor):
    me = visitor().open(new_table(people=1, start=False).url)
    expect(me.page.get_by_text("too old")).to_be_hidden()
    me.fill("Your name", "Sam")
    me.page.route("**/m/*/", lambda route: route.abort())  # which would bring new ones
    me.page.context.clear_cookies()
    me.press("Join")
    me.sees("YooLoo needs cookies")
    me.page.add_init_script("delete window.HTMLDialogElement")
    expect(me.open("/").page.get_by_text("too old")).to_be_visible()


def test_a_line_keeps_clear_of_the_clock_and_a_notice_of_faces_cards_and_buttons(
    new_table, seated, server
):
    game = new_table(people=6)
    me, others = seated(game, "blue", size=PHONE), Remote(server, game)
    expect(me.page.locator("#talk-lines ol")).to_be_attached()
    others.post("white", "say", text="Who else is playing the ten on the last trick? Not me, I say")
    bubble, clock = (me.page.locator(each).bounding_box() for each in (".bubble", "#clock"))
    assert bubble["y"] > clock["y"] + clock["height"]

    resize(me.page, *SMALL_PHONE)
    others.post("red", "leave")
    me.sees("Rosa is out.")
    screen = me.page.locator("#move").bounding_box()
    assert me.page.locator("#notice p").bounding_box()["y"] >= screen["y"] + screen["height"] - 1


def test_a_double_tap_removes_one_bot(new_table, seated):
    game = new_table(people=1, start=False)
    for _ in range(3):
        game.do(lobby.add_bot, "white", "easy")
    me = seated(game, "white", size=(390, 520), in_a_hurry=False)
    me.button("Remove Rusty").evaluate("(it) => it.scrollIntoView()")
    spot = me.aim_at("Remove Rusty")
    me.devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.page.mouse.click(*spot)
    expect(me.button("Remove Rusty")).to_have_count(0)
    assert me.centre(me.button("Remove Plum")) == pytest.approx(spot, abs=2)
    me.page.mouse.click(*spot)
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    assert len(game.stored.seats) == 3
