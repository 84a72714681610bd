import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games import timestamps
from tests.browser.person import DESKTOP, SMALL_PHONE
from tests.browser.remote import Remote
from tests.controls import controls
from tests.game import DOWN, SHIFTED, UP

MOVING = "rival => rival.getAnimations({ subtree: true }).length > 0"


def swapped(order, a, b):
    order = list(order)
    order[a - 1], order[b - 1] = order[b - 1], order[a - 1]
    return order


def test_a_stranger_is_dealt_a_hand_in_their_colour_and_outlives_their_session(visitor):
    me = visitor().open("/")
    me.page.get_by_label("Purple").check()
    me.press("Play against bots")
    assert sorted(me.is_connected().order) == UP
    expect(me.page.locator(".hand")).to_contain_class("purple")
    Session.objects.all().delete()
    me.press("OK")
    expect(me.button("Reveal next")).to_be_visible()
    assert Session.objects.filter(pk__in=[c["value"] for c in me.page.context.cookies()]).exists()


def test_dragging_tapping_and_the_keyboard_each_swap_two_cards(table, seated):
    table.lock(blue=UP, red=UP)
    me = seated(table, "white", size=DESKTOP, reduced_motion="no-preference")
    order = me.order
    me.slot(1).drag_to(me.slot(10))
    me.has_order(order := swapped(order, 1, 10))
    me.slot(1).drag_to(me.page.locator("#heading"))  # beside the hand, so it goes back
    me.slot(2).click()
    me.has_order(order)
    me.slot(5).click()
    me.has_order(order := swapped(order, 2, 5))
    me.slot(3).focus()
    for key in ("Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Space"):
        me.page.keyboard.press(key)
    me.has_order(order := swapped(order, 3, 6))
    expect(me.button(f"Slot 6: card {order[5]}")).to_be_focused()
    me.confirm()
    assert table.cards("white") == order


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


def test_opponents_cards_mix_until_they_lock_unless_motion_is_reduced(new_table, seated, server):
    game = new_table(people=2, bots=1)
    me = seated(game, "white", reduced_motion="reduce")
    assert not me.rival("Boris").evaluate(MOVING)
    me.page.emulate_media(reduced_motion="no-preference")
    assert me.rival("Boris").evaluate(MOVING)
    Remote(server, game).lock(blue=UP)
    expect(me.rival("Boris")).to_contain_class("done")
    assert not me.rival("Boris").evaluate(MOVING)


def test_a_dragged_card_stays_lifted_while_an_opponent_locks_and_the_host_pauses(
    table, seated, server
):
    me, others = seated(table, "red"), Remote(server, table)
    order, target = me.order, me.centre(me.slot(3))
    me.page.mouse.move(*me.centre(me.slot(1)))
    me.page.mouse.down()
    me.page.mouse.move(*target, steps=3)
    assert me.centre(me.slot(3))[0] < target[0] - 20  # it makes room
    assert me.slot(1).bounding_box()["width"] > me.slot(2).bounding_box()["width"]
    others.lock(white=UP)
    expect(me.rival("Wanda").get_by_text("done")).to_be_visible()
    others.post("white", "pause")
    me.sees("Paused")
    expect(me.slot(1)).to_contain_class("dragged")
    me.page.mouse.up()
    me.has_order(swapped(order, 1, 3))
    assert me.centre(me.slot(3)) == pytest.approx(target)


def test_my_hand_follows_me_between_devices_and_tabs_until_it_is_locked(table, visitor, server):
    phone, laptop = visitor(table.users["white"]), Remote(server, table)
    phone.page.clock.set_system_time("2001-01-01")
    phone.open(table.url).is_connected().sort(DOWN)
    phone.until(lambda: table.draft("white") == DOWN)
    assert [name for name in controls(table.get("white")) if name.startswith("Slot")] == [
        f"Slot {slot}: card {card}" for slot, card in enumerate(DOWN, 1)
    ]

    now = timestamps.now()
    laptop.post("white", "draft", round=1, cards=",".join(map(str, UP)), time=now)
    phone.come_to_the_front()
    phone.has_order(UP)

    tab = phone.in_a_new_tab(table.url)
    tab.has_order(UP)
    tab.lose_drafts()  # so only the browser has this one
    tab.sort(SHIFTED)
    phone.come_to_the_front()
    phone.has_order(SHIFTED)

    laptop.lock(white=DOWN)
    phone.sees("Your cards are locked.")
    phone.has_order(DOWN)
    expect(phone.slot(1)).to_be_disabled()
    expect(phone.button("OK")).to_have_count(0)


def test_a_refused_hand_stays_as_it_was_and_a_locked_one_cannot_be_changed(table, seated):
    me = seated(table, "white")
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
    expect(me.slot(1)).to_be_disabled()
    expect(me.button("OK")).to_have_count(0)


def test_an_order_made_by_a_button_stays_while_i_study_a_round_or_a_rival(table, seated):
    table.play_round()
    me = seated(table, "white")
    me.press("Same as last round")
    me.has_order(UP)
    me.press("Shuffle")
    order = me.order
    assert order != UP
    assert sorted(order) == UP

    me.press("Round 1")
    expect(me.table("Round 1 results")).to_be_visible()
    me.press("Replay trick by trick")
    me.sees("Rosa takes 1 point.")
    me.press("Back to round 2")
    me.press("All orders")
    expect(me.table("Every order in this match")).to_have_count(3)
    me.press("Back to the table")
    me.has_order(order)
