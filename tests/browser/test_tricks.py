import pytest
from playwright.sync_api import expect

from games.table.actions import hosting
from tests.game import SHIFTED, UP


@pytest.fixture
def me(table, seated):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    return seated(table, "white")


def test_tricks_and_results_come_at_the_tap_with_the_network_gone(table, me):
    me.page.context.set_offline(True)
    me.meddle("")
    for number in range(1, 11):
        me.tap(1)
        assert (
            f"Rosa takes {number} point" in me.page.locator("#trick").inner_text()
        )  # with no waiting
    expect(me.table("Round 1 results")).to_be_visible()
    me.press("Next round")
    me.sort(SHIFTED)
    me.press("OK")
    me.sees("Your move is kept, and will be sent again.")
    me.page.context.set_offline(False)
    me.sees("Your cards are locked.")
    assert table.cards("white", 2) == SHIFTED


def test_tricks_that_are_not_turned_over_are_neither_seen_nor_heard(me):
    me.tap(2)
    shown = [me.page.locator("body").aria_snapshot(), me.page.text_content("html")]
    assert all("takes 2 points" in text for text in shown)
    assert not any(later in text for text in shown for later in ("takes 3", "takes 10", "results"))


def test_a_hint_comes_with_its_trick_and_never_again(table, me):
    me.tap(1)
    me.sees("Equal cards cancel, however high.")
    me.tap(1)
    expect(me.page.get_by_text("Equal cards cancel")).to_have_count(0)
    me.press("Reveal all")  # which is reported at once
    me.until(lambda: "cancelling" in table.seat("white").user.hints_seen)


def test_the_tenth_trick_is_shown_and_then_the_results_follow_by_themselves(me):
    me.page.clock.install()
    me.page.reload()
    me.stop_the_clock()
    x, y = me.centre(me.button("Reveal next"))
    for _ in range(12):
        me.page.mouse.click(x, y)
    me.sees("Rosa takes 10 points.")
    # Nothing is there to be pressed just as "Next round" takes its place.
    expect(me.page.locator("#onward :is(a, button)")).to_have_count(0)
    me.page.clock.resume()
    expect(me.table("Round 1 results")).to_be_visible()


def test_the_focus_moves_on_when_the_stack_is_used_up(table, me):
    table.reveal("white", up_to=9)
    me.page.clock.install()
    me.page.reload()
    me.stop_the_clock()
    me.button("Reveal next").press("Enter")
    expect(me.page.get_by_text("The results follow…")).to_be_focused()


def test_a_reload_shows_the_same_trick(me):
    for number in (1, 2, 3):
        me.press("Reveal next")
        me.sees(f"Rosa takes {number} point")
    me.page.reload()
    me.sees("Rosa takes 3 points.")


def test_a_double_tap_does_not_press_the_button_that_comes_up_next(table, seated):
    table.do(hosting.switch_talk, "white", on=False)  # reactions keep the two buttons apart
    table.lock(white=UP, blue=UP, red=SHIFTED)
    me = seated(table, "white", in_a_hurry=False)
    me.press("Reveal all")
    x, y = me.aim_at("Next round")
    spot = x + 110, y
    time = me.page.context.new_cdp_session(me.page)
    time.send("Animation.setPlaybackRate", {"playbackRate": 0})  # the second tap follows at once
    me.page.mouse.click(*spot)
    expect(me.button("OK")).to_be_visible()
    assert me.centre(me.button("OK")) == pytest.approx(spot, abs=20)
    me.page.mouse.click(*spot)
    time.send("Animation.setPlaybackRate", {"playbackRate": 1})
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.lock(SHIFTED)
    assert table.cards("white", 2) == SHIFTED


def test_back_closes_a_round_that_was_opened_over_the_table(me):
    me.press("Reveal all")
    me.press("Next round")
    for close in (me.page.go_back, lambda: me.press("Back to the table"), me.page.go_back):
        me.press("Round 1")
        expect(me.table("Round 1 results")).to_be_visible()
        close()
        expect(me.table("Round 1 results")).to_have_count(0)
        me.sees("Sort your cards")


def test_back_leads_to_a_whole_and_current_page(me):
    me.press("Reveal all")
    me.press("Next round")
    me.sees("Sort your cards")
    me.press("Home")
    me.sees("Your move")
    me.page.go_back()
    me.sees("Round 2 · Sort your cards")


def test_the_results_stay_while_the_next_round_goes_on(table, me, seated):
    me.press("Reveal all")
    me.table("Round 1 results").evaluate("table => table.mine = true")
    table.move_on("blue", "red")
    host = seated(table, "blue")
    host.confirm()
    table.lock(red=UP)
    host.press("Menu")
    host.press("Leave the match")
    me.sees("Boris is out.")
    assert me.table("Round 1 results").evaluate("table => table.mine")
    me.press("Next round")
    expect(me.rival("Rosa")).to_contain_class("done")


def test_someone_who_lingers_over_the_tricks_is_told_that_the_next_move_is_due(me):
    me.page.clock.install()
    me.page.reload()
    me.is_connected().page.context.set_offline(True)  # the server's clock is not hurried
    me.page.clock.fast_forward(91_000)
    me.sees("30 seconds are left for your next move.")
