import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import DESKTOP, SMALL_PHONE
from tests.game import DOWN, UP


def swapped(order, a, b):
    order = list(order)
    order[a - 1], order[b - 1] = order[b - 1], order[a - 1]
    return order


def test_a_stranger_is_dealt_a_hand_with_one_tap(visitor):
    stranger = visitor().open("/")
    stranger.press("Play against bots")
    assert sorted(stranger.order) == UP
    stranger.press("OK")
    expect(stranger.button("Reveal next")).to_be_visible()


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_dragging_tapping_and_the_keyboard_each_swap_two_cards(table, seated, motion):
    me = seated(table, "white", size=DESKTOP, reduced_motion=motion)
    order = me.order
    me.slot(1).drag_to(me.slot(10))
    me.has_order(order := swapped(order, 1, 10))
    me.slot(2).click()
    me.slot(5).click()
    me.has_order(order := swapped(order, 2, 5))
    me.slot(3).focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Space"):
        me.page.keyboard.press(key)
    me.has_order(order := swapped(order, 3, 6))
    expect(me.button(f"Slot 6: card {order[5]}")).to_be_focused()
    me.confirm()
    assert table.cards("white") == order


def test_a_card_dropped_beside_the_hand_goes_back(table, seated):
    me = seated(table, "white")
    order = me.order
    me.slot(1).drag_to(me.page.locator("#heading"))
    me.slot(2).click()
    me.has_order(order)


def test_shuffle_and_same_as_last_round(table, seated):
    table.play_round()
    me = seated(table, "white")
    me.press("Same as last round")
    me.has_order(UP)
    me.press("Shuffle")
    assert me.order != UP
    assert sorted(me.order) == UP


def test_a_finger_drags_on_a_small_phone_and_a_shaky_tap_is_a_tap(new_table, seated):
    game = new_table(people=6)
    game.play_round()
    me = seated(game, "white", size=SMALL_PHONE, has_touch=True, is_mobile=True)
    order = me.order
    for control in [*me.cards.all(), me.button("OK")]:
        expect(control).to_be_in_viewport(ratio=1)

    (x, y), (to_x, to_y) = me.centre(me.slot(9)), me.centre(me.slot(2))
    me.touch(*[(x + (to_x - x) * step / 8, y + (to_y - y) * step / 8) for step in range(9)])
    me.has_order(order := swapped(order, 9, 2))
    assert me.page.evaluate("scrollY + document.querySelector('.screen').scrollTop") == 0

    for slot in (4, 7):
        x, y = me.centre(me.slot(slot))
        me.touch((x, y), (x + 5, y - 4), (x + 9, y + 14))
    me.has_order(order := swapped(order, 4, 7))
    me.slot(1).tap()
    me.slot(3).tap()
    me.has_order(swapped(order, 1, 3))


def test_an_opponent_locks_and_the_host_pauses_while_i_drag(table, seated):
    me, host = seated(table, "red"), seated(table, "white")
    order = me.order
    me.page.mouse.move(*me.centre(me.slot(1)))
    me.page.mouse.down()
    me.page.mouse.move(*me.centre(me.slot(7)), steps=4)
    host.confirm()
    expect(me.rival("Wanda").get_by_text("done")).to_be_visible()
    host.press("Menu")
    host.press("Pause the clock")
    me.sees("Paused")
    expect(me.slot(1)).to_contain_class("dragged")
    me.page.mouse.up()
    me.has_order(swapped(order, 1, 7))


def test_opponents_cards_mix_until_they_lock_unless_motion_is_reduced(table, seated):
    me, calm = seated(table, "white", reduced_motion="no-preference"), seated(table, "blue")
    moving = "card => card.getAnimations({subtree: true}).length > 0"
    assert (me.rival("Boris").evaluate(moving), calm.rival("Rosa").evaluate(moving)) == (
        True,
        False,
    )
    calm.confirm()
    expect(me.rival("Boris")).to_contain_class("done")
    assert not me.rival("Boris").evaluate(moving)


def test_a_reload_keeps_the_order_even_before_the_server_has_it(table, seated):
    me = seated(table, "white")
    me.lose_drafts()
    me.sort(DOWN)
    me.page.reload()
    me.has_order(DOWN)


def test_a_draft_follows_me_to_another_device(table, seated):
    phone = seated(table, "white")
    phone.page.clock.set_system_time("2001-01-01")
    phone.page.reload()
    phone.sort(DOWN)
    phone.until(lambda: table.draft("white") == DOWN)
    seated(table, "white", size=DESKTOP).has_order(DOWN)


def test_a_second_tab_follows_the_lock_and_cannot_change_the_hand(table, seated):
    one, other = seated(table, "white"), seated(table, "white")
    other.sort(UP)
    one.lock(DOWN)
    other.sees("Your cards are locked.")
    other.has_order(DOWN)
    for tab in (one, other):
        expect(tab.slot(1)).to_be_disabled()
        expect(tab.button("OK")).to_have_count(0)


@pytest.mark.parametrize("sockets", [True, False])
def test_a_refused_hand_leaves_my_order_as_it_was(table, seated, sockets):
    me = seated(table, "white", sockets=sockets)
    me.sort(DOWN)
    me.page.evaluate("""document.addEventListener("htmx:configRequest", function spoil({ detail }) {
        if (detail.verb !== "post") return;
        detail.parameters.cards = detail.parameters.cards.replace("10", "11");
        document.removeEventListener("htmx:configRequest", spoil);
    })""")
    me.press("OK")
    me.sees("“11” is not a card.")
    me.confirm()
    assert table.cards("white") == DOWN


def test_studying_a_round_or_a_rival_leaves_my_order_as_it_was(table, seated):
    table.play_round()
    me = seated(table, "white")
    me.sort(DOWN)
    me.press("Round 1")
    expect(me.table("Round 1 results")).to_be_visible()
    me.press("Replay trick by trick")
    me.sees("Rosa takes 1 point.")
    me.press("Back to round 2")
    me.press("All orders")
    expect(me.table("Every order in this match")).to_have_count(3)
    me.press("Back to the table")
    me.has_order(DOWN)


def test_scouting_can_be_switched_off_for_good(table, seated):
    table.play_round()
    me = seated(table, "white")
    expect(me.slot(10)).to_have_accessible_description(re.compile("^Rosa ?, last round. 1"))
    me.press("Menu")
    me.page.get_by_label("Show what the others played last round").uncheck()
    expect(me.page.locator(".scouted").first).to_be_hidden()
    me.page.reload()
    expect(me.page.locator(".scouted").first).to_be_hidden()
