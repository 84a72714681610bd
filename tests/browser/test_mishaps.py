"""Phones, networks and sessions that fail."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Heartbeat, Match
from games.table.actions import away
from tests.accounts.signing_in import PASSWORD, with_password
from tests.game import DOWN, SHIFTED, UP

# As Firefox does after failures: the socket stays CONNECTING, with no traffic and no event.
HOLD_RECONNECTIONS = """window.WebSocket = new Proxy(WebSocket, {
    construct(Real, [address]) {
        if (!window.firstSocket) return (window.firstSocket = new Real(address));
        window.isHeld = true;
        return { readyState: Real.CONNECTING, close() {} };
    },
})"""


def test_a_phone_whose_socket_died_in_its_sleep_catches_up_on_waking(table, visitor):
    me = visitor(table.users["white"])
    me.page.route_web_socket("**/ws/**", lambda socket: None)  # open, and silent for ever
    me.page.clock.install()
    me.open(table.url).confirm()
    me.stop_the_clock()
    table.lock(blue=UP, red=UP)
    # The page's clock stands still, so it is waking that does this, and no timer.
    me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(me.button("Reveal next")).to_be_visible()


def test_a_socket_that_stops_answering_is_noticed_and_replaced(table, visitor):
    me, sockets = visitor(table.users["white"]), []
    me.page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    me.page.clock.install()
    me.open(table.url).confirm()
    table.lock(blue=UP, red=UP)
    me.page.clock.run_for(20_000)
    expect(me.button("Reveal next")).to_be_visible()
    assert len(sockets) > 1


def test_a_page_asks_for_news_while_the_browser_holds_its_reconnection_back(table, visitor):
    me = visitor(table.users["white"])
    me.page.add_init_script(HOLD_RECONNECTIONS)
    me.open(table.url).is_connected().confirm()
    me.page.evaluate("firstSocket.close()")
    me.until(lambda: me.page.evaluate("window.isHeld"))
    with me.page.expect_request(lambda request: "x-in-line" in request.headers):
        table.lock(blue=UP, red=UP)
    expect(me.button("Reveal next")).to_be_visible()


def test_a_page_that_the_phone_freezes_hangs_up(table, visitor):
    me = visitor(table.users["white"])
    with me.page.expect_websocket() as opened:
        me.open(table.url).is_connected()
    me.page.evaluate("document.dispatchEvent(new Event('freeze'))")
    me.until(opened.value.is_closed)


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_after_a_restart_pages_reconnect_and_no_move_is_lost(table, seated, server, ending):
    me, other = seated(table, "white"), seated(table, "blue")
    me.lock(DOWN)
    getattr(server, ending)()
    try:
        me.sees("Reconnecting…")
        other.sees("Reconnecting…")
        # The deadline passes while the server is down.
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        Match.objects.update(deadline=timezone.now(), due_at=timezone.now())
    finally:
        server.start()
    expect(me.page.get_by_text("Reconnecting…")).to_be_hidden()
    other.lock(UP)
    expect(me.rival("Boris")).to_contain_class("done")
    assert [table.cards(colour) for colour in table.users] == [DOWN, UP, []]


def test_a_move_made_offline_is_sent_when_the_network_is_back(table, seated):
    me = seated(table, "white")
    me.sort(DOWN)
    me.page.context.set_offline(True)
    me.press("OK")
    me.sees("Your move is kept, and will be sent again.")
    me.page.context.set_offline(False)
    me.sees("Your cards are locked.")
    expect(me.page.locator("#connection")).to_be_empty()
    assert table.cards("white") == DOWN


def test_late_scripts_and_styles_are_tried_again_if_the_first_touch_was_offline(new_table, seated):
    me = seated(new_table(people=1, bots=2), "white")
    me.page.context.set_offline(True)
    with me.page.expect_event("requestfailed", lambda request: "/sheet." in request.url):
        me.slot(1).click()
    me.page.context.set_offline(False)
    me.press("Menu")
    expect(me.page.get_by_role("dialog")).to_be_visible()
    assert me.page.evaluate("[...document.styleSheets].some(({ href }) => /later/.test(href))")


def test_a_move_whose_answer_was_lost_counts_once(table, seated):
    me = seated(table, "white", sockets=False)
    table.lock(blue=UP, red=SHIFTED)
    me.page.route("**/lock/", lambda route: (route.fetch(), route.abort()), times=1)
    me.sort(DOWN)
    me.press("OK")
    expect(me.button("Reveal next")).to_be_visible()
    expect(me.page.locator("#connection, #notice")).to_have_text(["", ""])
    assert (table.cards("white"), table.cards("white", 2)) == (DOWN, [])


def test_without_sockets_the_match_is_still_playable(table, seated):
    me = seated(table, "white", sockets=False)
    me.confirm()
    table.lock(blue=UP)
    expect(me.rival("Boris")).to_contain_class("done")
    table.lock(red=UP)
    me.press("Reveal next")
    me.sees("Trick 1 of 10")
    expect(me.page.locator("#connection")).to_be_empty()


def test_the_server_plays_my_draft_when_time_runs_out(table, seated):
    me = seated(table, "white")
    me.press("Shuffle")
    order = me.order
    me.until(lambda: table.draft("white") == order)
    Match.objects.update(deadline=timezone.now(), due_at=timezone.now())
    expect(me.button("Reveal next")).to_be_visible()
    assert table.cards("white") == order


def test_closing_one_of_two_tabs_is_not_being_away_but_silence_is(new_table, visitor, seated):
    def ping_and_be_noted():
        before = timezone.now()
        left_open.let_pass(20)
        left_open.until(lambda: game.seat("blue").seen_at > before)
        return before

    game = new_table(pace=0)
    version, left_open = game.match.version, visitor(game.users["blue"])
    left_open.page.clock.install()
    left_open.open(game.url).is_connected().stop_the_clock()
    seated(game, "blue").page.close()
    seated(game, "red").meddle("")  # open, but no ping gets out
    ping_and_be_noted()  # and with it the last that was heard of the other two
    silent_since = ping_and_be_noted()
    assert game.match.version == version  # nobody has gone, or come back

    with time_machine.travel(silent_since + away.AWAY_AFTER, tick=False):
        away.mark_away()
    other = seated(game, "white")
    expect(other.rival("Rosa").get_by_text("away")).to_be_visible()
    expect(other.rival("Boris").get_by_text("sorting")).to_be_visible()


def test_the_countdown_is_right_when_the_phones_clock_is_wrong(table, visitor):
    me = visitor(table.users["white"])
    me.page.clock.install(time=timezone.now() + timedelta(hours=7))
    me.open(table.url).is_connected()
    me.page.context.set_offline(True)  # or the server, whose clock is not hurried, would correct it
    timer = me.page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^1:[0-3]\d$"))
    me.page.clock.fast_forward(40_000)
    expect(timer).to_have_text(re.compile(r"^0:[2-5]\d$"))


def test_an_expired_session_brings_me_back_to_the_table_with_my_draft(table, seated):
    with_password(table.users["white"])
    me = seated(table, "white")
    me.lose_drafts()
    me.sort(DOWN)
    Session.objects.all().delete()
    me.press("OK")
    me.fill("Username", "wanda")
    assert me.page.locator("#table").count() == 0
    me.fill("Password", PASSWORD)
    me.button("Sign in").click()
    me.has_order(DOWN)


def test_an_expired_form_token_brings_me_back_to_the_table_with_my_draft(table, seated):
    me = seated(table, "white")
    me.lose_drafts()
    me.sort(DOWN)
    me.page.context.clear_cookies(name="csrftoken")
    me.press("OK")
    me.sees("Please try again.")
    me.has_order(DOWN)
    me.confirm()
    assert table.cards("white") == DOWN
