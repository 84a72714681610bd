import pytest
from playwright.sync_api import expect

from games.table.actions import hosting
from tests.browser.remote import Remote
from tests.game import SHIFTED, UP


@pytest.fixture
def me(table, seated):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    return seated(table, "white")


def test_with_the_network_gone_tricks_results_and_a_call_to_hurry_still_come(table, visitor):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    me = visitor(table.users["white"])
    me.page.clock.install()
    me.open(table.url).is_connected().meddle("")
    me.page.context.set_offline(True)
    me.page.clock.fast_forward(91_000)
    me.sees("30 seconds are left for your next move.")

    me.button("Reveal next").focus()
    for number in range(1, 11):
        me.page.keyboard.press("Enter")
        # With no waiting.
        assert f"Rosa takes {number} point" in me.page.locator("#trick").inner_text()
    me.hurry_until(me.table("Round 1 results").is_visible)
    me.press("Next round")
    me.sort(SHIFTED)
    me.press("OK")
    me.sees("Your move is kept, and will be sent again.")
    me.page.context.set_offline(False)
    me.sees("Your cards are locked.")
    expect(me.page.locator("#connection")).to_be_empty()
    assert table.cards("white", 2) == SHIFTED


def test_a_trick_and_its_hint_are_neither_seen_nor_heard_before_their_tap(table, me):
    me.tap(1)
    me.sees("Equal cards cancel, however high.")
    me.tap(1)
    shown = [me.page.locator("body").aria_snapshot(), me.page.text_content("html")]
    assert all("takes 2 points" in text for text in shown)
    assert not any(later in text for text in shown for later in ("takes 3", "takes 10", "results"))
    # A hint never comes again.
    expect(me.page.get_by_text("Equal cards cancel")).to_have_count(0)
    me.until(lambda: "cancelling" in table.seat("white").user.hints_seen)


def test_the_tenth_trick_stays_a_moment_with_nothing_to_press_and_the_results_follow(
    table, visitor
):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("white", up_to=9)
    me = visitor(table.users["white"])
    me.page.clock.install()
    me.open(table.url).stop_the_clock()
    me.sees("Rosa takes 9 points.")
    spot = me.centre(me.button("Reveal next"))
    me.button("Reveal next").press("Enter")
    expect(me.page.get_by_text("The results follow…")).to_be_focused()
    for _ in range(2):
        me.page.mouse.click(*spot)
    me.sees("Rosa takes 10 points.")
    # Nothing is there to be pressed just as "Next round" takes its place.
    expect(me.page.locator("#onward :is(a, button)")).to_have_count(0)
    me.hurry_until(me.table("Round 1 results").is_visible)


def test_a_double_tap_does_not_press_the_button_that_comes_up_next(table, seated):
    table.do(hosting.switch_talk, "white", on=False)  # reactions keep the two buttons apart
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("white")
    me = seated(table, "white", in_a_hurry=False)
    x, y = me.aim_at("Next round")
    spot = x + 110, y
    time = me.devtools
    time.send("Animation.setPlaybackRate", {"playbackRate": 0})  # the second tap follows at once
    me.page.mouse.click(*spot)
    expect(me.button("OK")).to_be_visible()
    assert me.centre(me.button("OK")) == pytest.approx(spot, abs=20)
    me.page.mouse.click(*spot)
    time.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.lock(SHIFTED)
    assert table.cards("white", 2) == SHIFTED


def test_back_closes_what_lies_over_the_table_and_leads_to_a_whole_and_current_page(table, seated):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    table.reveal("white")
    me = seated(table, "white")
    me.press("Next round")
    for close in (me.page.go_back, lambda: me.press("Back to the table"), me.page.go_back):
        me.press("Round 1")
        expect(me.table("Round 1 results")).to_be_visible()
        close()
        expect(me.table("Round 1 results")).to_have_count(0)
        me.sees("Sort your cards")
    me.press("Home")
    me.sees("Your move")
    me.page.go_back()
    me.sees("Round 2 · Sort your cards")


def test_the_results_stay_while_the_next_round_goes_on(table, me, server):
    me.press("Reveal all")
    me.table("Round 1 results").evaluate("table => table.mine = true")
    table.move_on("blue", "red")
    table.lock(red=UP)
    others = Remote(server, table)
    others.lock(blue=UP)
    others.post("blue", "leave")
    me.sees("Boris is out.")
    assert me.table("Round 1 results").evaluate("table => table.mine")
    me.press("Next round")
    expect(me.rival("Rosa")).to_contain_class("done")
