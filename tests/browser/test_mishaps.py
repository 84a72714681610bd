"""Phones, networks and sessions that fail."""

import re
from contextlib import ExitStack
from datetime import timedelta

import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Heartbeat, Match
from games.table.actions import away
from tests.accounts.signing_in import PASSWORD, with_password
from tests.browser.remote import Remote
from tests.game import DOWN, SHIFTED, UP
from tests.table.sockets.wire import Wire, hear

# As Firefox does after failures: the socket stays CONNECTING, with no traffic and no event.
HOLD_RECONNECTIONS = """window.WebSocket = new Proxy(WebSocket, {
    construct(Real, [address]) {
        if (!window.firstSocket) return (window.firstSocket = new Real(address));
        window.isHeld = true;
        return { readyState: Real.CONNECTING, close() {} };
    },
})"""


def test_a_dead_socket_is_replaced_on_waking_and_when_it_stops_answering(table, visitor):
    table.lock(white=UP)
    me, sockets = visitor(table.users["white"]), []
    # They are open, and silent for ever.
    me.page.route_web_socket("**/ws/**", lambda socket: sockets.append(socket))
    me.page.clock.install()
    with me.page.expect_response(lambda response: "hx-request" in response.request.headers):
        me.open(table.url)
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.stop_the_clock()
    table.lock(blue=UP)
    me.come_to_the_front()  # the page's clock stands still, so no timer does this
    expect(me.rival("Boris")).to_contain_class("done")

    me.until(lambda: len(sockets) > 1)
    so_far = len(sockets)
    table.lock(red=UP)
    me.page.clock.run_for(20_000)
    me.page.clock.resume()
    expect(me.button("Reveal next")).to_be_visible()
    me.until(lambda: len(sockets) > so_far)


def test_a_frozen_page_hangs_up_and_asks_for_news_while_its_reconnection_is_held(table, visitor):
    table.lock(white=UP)
    me, in_line = visitor(table.users["white"]), []
    me.page.add_init_script(HOLD_RECONNECTIONS)
    me.page.clock.install()
    me.page.on("request", lambda request: in_line.append("x-in-line" in request.headers))
    with me.page.expect_websocket() as opened:
        me.open(table.url).is_connected()
    me.page.evaluate("document.dispatchEvent(new Event('freeze'))")
    me.until(opened.value.is_closed)
    me.hurry_until(lambda: me.page.evaluate("window.isHeld"))
    me.hurry_until(lambda: any(in_line))
    table.lock(blue=UP, red=UP)
    me.hurry_until(me.button("Reveal next").is_visible)


def test_after_a_restart_a_page_reconnects_and_no_move_is_lost(table, seated, server):
    others = Remote(server, table)
    others.lock(blue=UP)
    me = seated(table, "white")
    server.stop()
    try:
        me.sees("Reconnecting…")
        # The deadline passes while the server is down.
        Heartbeat.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        Match.objects.update(deadline=timezone.now(), due_at=timezone.now())
    finally:
        server.start()
    expect(me.page.get_by_text("Reconnecting…")).to_be_hidden()
    me.lock(DOWN)
    assert [table.cards(colour) for colour in table.users] == [DOWN, UP, []]
    others.lock(red=UP)
    expect(me.button("Reveal next")).to_be_visible()


def test_late_scripts_and_styles_are_tried_again_if_the_first_touch_was_offline(new_table, seated):
    me = seated(new_table(people=1, bots=2), "white")
    me.page.context.set_offline(True)
    with me.page.expect_event("requestfailed", lambda request: "/sheet." in request.url):
        me.slot(1).click()
    me.page.context.set_offline(False)
    me.press("Menu")
    expect(me.page.get_by_role("dialog")).to_be_visible()
    assert me.page.evaluate("[...document.styleSheets].some(({ href }) => /later/.test(href))")


def test_without_sockets_the_match_is_playable_and_a_lost_answer_counts_once(table, visitor):
    me = visitor(table.users["white"]).block_sockets()
    me.page.clock.install()
    me.open(table.url).sort(DOWN)
    table.lock(blue=UP)
    me.hurry_until(lambda: "done" in me.rival("Boris").get_attribute("class").split())
    table.lock(red=SHIFTED)
    me.page.route("**/lock/", lambda route: (route.fetch(), route.abort()), times=1)
    me.press("OK")
    me.tap(1)
    me.sees("Trick 1 of 10")
    me.until(lambda: table.view("white").revealed == 1)
    expect(me.page.locator("#connection, #notice")).to_have_text(["", ""])
    assert (table.cards("white"), table.cards("white", 2)) == (DOWN, [])


def test_a_draft_that_a_dead_socket_swallows_goes_by_http_and_is_played_at_the_deadline(
    table, visitor
):
    me = visitor(table.users["white"])
    me.page.clock.install()
    me.open(table.url).is_connected().meddle("if (!text.includes('draft')) send(text)")
    me.sort(DOWN)
    me.page.clock.run_for(5000)
    me.until(lambda: table.draft("white") == DOWN)
    Match.objects.update(deadline=timezone.now(), due_at=timezone.now())
    expect(me.button("Reveal next")).to_be_visible()
    assert table.cards("white") == DOWN


def test_closing_one_of_two_tabs_is_not_being_away_but_silence_is(new_table, visitor, server):
    def ping_and_be_noted():
        before = timezone.now()
        left_open.let_pass(20)
        left_open.until(lambda: game.seat("blue").seen_at > before)
        return before

    game = new_table(pace=0)
    version, left_open = game.match.version, visitor(game.users["blue"])
    left_open.page.clock.install()
    left_open.open(game.url).is_connected().stop_the_clock()
    with ExitStack() as sockets:
        closed, silent = map(Wire(server, game, sockets).listen, ("blue", "red"))
        for socket in (closed, silent):
            socket.send('{"type": "ping"}')
            hear(socket, "pong")
        closed.close()
        ping_and_be_noted()  # and with it the last that was heard of the other two
        silent_since = ping_and_be_noted()
    assert game.match.version == version  # nobody has gone, or come back

    with time_machine.travel(silent_since + away.AWAY_AFTER, tick=False):
        away.mark_away()
    assert [player.is_away for player in game.view("white").players] == [False, False, True]
    left_open.come_to_the_front()
    expect(left_open.rival("Rosa").get_by_text("away")).to_be_visible()


def test_the_countdown_is_right_on_a_wrong_phone_clock_and_warns_above_a_sheet(
    table, visitor, server
):
    me = visitor(table.users["white"])
    me.page.clock.install(time=timezone.now() + timedelta(hours=7))
    me.open(table.url).is_connected().press("Menu")
    me.press("Pause the clock")
    me.sees("Paused")
    Remote(server, table).post("white", "resume")
    expect(me.page.get_by_role("timer")).to_have_text(re.compile(r"^1:[0-3]\d$"))
    me.press("Menu")
    sheet = me.page.get_by_role("dialog")
    expect(sheet.get_by_role("timer")).to_be_visible()
    me.page.context.set_offline(True)  # or the server, whose clock is not hurried, would correct it
    me.page.clock.fast_forward(40_000)
    expect(sheet.get_by_role("timer")).to_have_text(re.compile(r"^0:[2-5]\d$"))
    me.until(lambda: me.page.clock.fast_forward(5000) or "Ten seconds" in sheet.text_content())
    me.press("Back to the table")
    expect(me.page.locator("#table").get_by_role("timer")).to_be_visible()


def test_no_draft_or_move_is_lost_when_the_form_token_or_the_session_changes(table, seated):
    with_password(table.users["white"])
    me = seated(table, "white")
    me.lose_drafts()
    me.sort(DOWN)
    me.page.context.clear_cookies(name="csrftoken")
    me.press("OK")
    me.sees("Please try again.")
    me.has_order(DOWN)

    me.lose_drafts()
    me.sort(SHIFTED)
    Session.objects.all().delete()
    me.press("OK")
    me.fill("Username", "wanda")
    assert me.page.locator("#table").count() == 0
    me.fill("Password", PASSWORD)
    me.heard.clear()
    me.button("Sign in").click()
    me.is_connected().has_order(SHIFTED)
    me.until(lambda: table.draft("white") == SHIFTED)  # so no request of this session is under way

    # Signing in again in another tab replaces the form token under this one.
    token = me.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form = {"username": "Wanda", "password": PASSWORD, "csrfmiddlewaretoken": token}
    assert me.page.request.post("/accounts/login/", form=form, max_redirects=0).status == 302
    me.confirm()
    assert table.cards("white") == SHIFTED
