"""What the look promises beyond its layout."""

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.table.actions import lobby
from tests.browser.person import SMALL_PHONE, TV
from tests.game import DOWN, SHIFTED, UP, WORKED_ROUND

ANIMATED = """() => [...new Set(document.getAnimations().flatMap(
    ({ effect }) => effect.getKeyframes().flatMap(Object.keys)))]"""
TIMING = {"offset", "computedOffset", "easing", "composite", "pointerEvents"}
# As Safari does: granted only while a tap is being handled.
ONLY_ON_A_TAP = """window.granted = [];
const isTap = () => window.event?.type === "click";
navigator.wakeLock.request = async () => {
    if (!isTap()) throw new DOMException("", "NotAllowedError");
    granted.push("wake lock");
    return { release() {} };
};
Object.defineProperty(AudioContext.prototype, "state", { get: () => "suspended" });
AudioContext.prototype.resume = () => isTap() && granted.push("audio")"""
HEAR = """window.notes = [];
OscillatorNode.prototype.stop = () => {};
OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) }"""


def test_a_trick_has_three_beats_and_a_quick_tapper_is_not_held_back(table, seated):
    table.lock(**WORKED_ROUND)
    me = seated(table, "white", reduced_motion="no-preference")
    me.page.context.new_cdp_session(me.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.button("Reveal next").focus()
    for _ in range(6):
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
    points = me.page.locator("[data-points]")
    expect(points).to_have_text(["7", "3", "0"])
    me.page.evaluate("document.getAnimations().forEach((each) => each.effect && each.finish())")
    expect(points).to_have_text(["7", "14", "0"])
    expect(me.page.locator(".leaders b")).to_have_text(["14", "7", "0"])


def test_with_reduced_motion_the_same_facts_are_there_at_once(table, seated):
    table.lock(**WORKED_ROUND)
    me = seated(table, "white")
    me.tap(5)
    assert me.page.locator(".pot").inner_text().split() == ["5", "pot", "5"]
    me.tap(1)
    assert me.page.locator("[data-points]").all_inner_texts() == ["7", "14", "0"]
    assert set(me.page.evaluate(ANIMATED)) <= TIMING


def test_tapping_a_face_shows_that_rivals_last_order_and_where_i_would_cancel_it(table, seated):
    table.play_round(winner="red")
    me = seated(table, "white")
    chips, marked = me.page.locator(".scouted b"), me.page.locator(".cancels .coin")
    me.sort(UP)
    expect(chips).to_have_text(list(map(str, SHIFTED)))
    expect(marked).to_have_count(0)
    me.rival("Boris").click()
    me.sees("Boris, last round.")
    expect(marked).to_have_count(10)
    me.sort([2, 1, *UP[2:8], 10, 9])
    expect(marked).to_have_text(list("345678"))
    me.page.reload()
    expect(chips).to_have_text(list(map(str, UP)))


def test_a_dragged_card_lifts_and_its_target_makes_room(table, seated):
    me = seated(table, "white")
    before = me.centre(me.slot(3))
    me.page.mouse.move(*me.centre(me.slot(1)))
    me.page.mouse.down()
    me.page.mouse.move(*before, steps=3)
    assert me.centre(me.slot(3))[0] < before[0] - 20
    assert me.slot(1).bounding_box()["width"] > me.slot(2).bounding_box()["width"]
    me.page.mouse.up()
    assert me.centre(me.slot(3)) == pytest.approx(before)


def test_a_guest_changes_their_face_and_everyone_sees_it_from_lobby_to_history(
    new_table, visitor, seated
):
    game = new_table(people=2, start=False)
    User.objects.update(face="fox")
    host, tv = seated(game, "white"), visitor(size=TV).open(game.url + "tv/")
    guest = visitor().join(game.url, "Sam")
    guest.press("Colour and face")
    guest.press("Octopus")
    for person in (host, tv, guest):
        expect(person.page.locator(".seats use[href$='#octopus']")).to_have_count(1)
    host.press("Start")
    expect(host.rival("Sam").locator("use[href$='#octopus']")).to_have_count(1)
    expect(host.open("/history/").page.locator("main use[href$='#octopus']")).to_have_count(1)
    expect(guest.open("/").page.locator(".me use[href$='#octopus']")).to_have_count(1)


def test_my_colour_against_bots_is_chosen_on_the_home_page_and_remembered(visitor):
    me = visitor().open("/")
    me.page.get_by_label("Purple").check()
    me.press("Play against bots")
    expect(me.page.locator(".hand")).to_contain_class("purple")
    expect(me.open("/").page.get_by_label("Purple")).to_be_checked()
    me.press("New match")
    me.fill("Your name", "Sam")
    me.press("Create match")
    expect(me.page.locator(".seat .purple")).to_be_visible()


def test_the_speaker_brings_a_sound_for_the_lock_the_turn_the_cancel_and_the_win(table, visitor):
    table.lock(blue=UP, red=SHIFTED)
    me = visitor(table.users["white"])
    me.page.add_init_script(HEAR)
    me.open(table.url).press("Sound")
    expect(me.button("Sound")).to_have_attribute("aria-pressed", "true")
    me.lock(UP)
    me.tap(1)
    assert {392, 330, 196, 1047} <= set(me.page.evaluate("notes"))
    me.page.reload()
    expect(me.button("Sound")).to_have_attribute("aria-pressed", "true")


def test_the_wake_lock_and_audio_are_asked_for_again_on_a_tap(table, visitor, server):
    me = visitor(table.users["white"])
    me.page.context.add_cookies([{"name": "sound", "value": "on", "url": server.url}])
    me.page.add_init_script(ONLY_ON_A_TAP)
    assert me.open(table.url).page.evaluate("granted") == []
    me.press("Shuffle")
    assert set(me.page.evaluate("granted")) == {"wake lock", "audio"}


def test_the_clock_and_its_warning_show_above_a_sheet(new_table, visitor):
    game = new_table(pace=30)
    me = visitor(game.users["white"])
    me.page.clock.install()
    me.open(game.url).is_connected().press("Menu")
    sheet = me.page.get_by_role("dialog")
    expect(sheet.get_by_role("timer")).to_be_visible()
    me.page.context.set_offline(True)  # the server's clock is not hurried
    me.until(lambda: me.page.clock.run_for(1000) or "Ten seconds" in sheet.text_content())
    me.press("Back to the table")
    expect(me.page.locator("#table").get_by_role("timer")).to_be_visible()


@pytest.mark.parametrize("broken", ["announce", "clock", "sound", "beats"])
def test_one_scripts_failure_stops_no_other(table, visitor, broken):
    table.lock(blue=UP, red=SHIFTED)
    me = visitor(table.users["white"])
    nonsense = {"content_type": "text/javascript", "body": "not ( javascript"}
    me.page.route(f"**/{broken}.*.js", lambda route: route.fulfill(**nonsense))
    me.open(table.url).lock(DOWN)
    me.tap(2)
    me.sees("Trick 2 of 10")
    assert me.errors.pop() is not None


def test_a_browser_that_is_too_old_is_told(visitor):
    me = visitor().open("/")
    expect(me.page.get_by_text("too old")).to_be_hidden()
    me.page.add_init_script("delete window.HTMLDialogElement")
    expect(me.open("/").page.get_by_text("too old")).to_be_visible()


def test_joining_without_cookies_says_why_it_cannot_work(new_table, visitor):
    me = visitor().open(new_table(people=1, start=False).url)
    me.fill("Your name", "Sam")
    me.page.route("**/m/*/", lambda route: route.abort())  # which would bring new ones
    me.page.context.clear_cookies()
    me.press("Join")
    me.sees("YooLoo needs cookies")


def test_a_notice_covers_no_face_card_or_button(new_table, seated):
    game = new_table(people=6)
    me, leaver = seated(game, "white", size=SMALL_PHONE), seated(game, "red")
    leaver.press("Menu")
    leaver.press("Leave the match")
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
    me.page.context.new_cdp_session(me.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    me.page.mouse.click(*spot)
    expect(me.button("Remove Rusty")).to_have_count(0)
    assert me.centre(me.button("Remove Plum")) == pytest.approx(spot, abs=2)
    me.page.mouse.click(*spot)
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    assert len(game.stored.seats) == 3


@pytest.mark.parametrize("other", ["tab", "device"])
def test_a_draft_that_changed_elsewhere_is_there_when_this_tab_comes_to_the_front(
    table, seated, other
):
    here = seated(table, "white")
    here.sort(UP)
    elsewhere = seated(table, "white") if other == "device" else here.in_a_new_tab(table.url)
    elsewhere.sort(DOWN)
    elsewhere.until(lambda: table.draft("white") == DOWN)
    here.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    here.has_order(DOWN)
