"""Moves go over the socket, and by HTTP whenever that will not do."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.accounts.test_accounts import PASSWORD, with_password
from tests.table import DOWN, SHIFTED, UP


def test_a_whole_round_takes_no_http_request(table, seated):
    table.lock(blue=UP, red=SHIFTED)
    me, requests = seated(table, "white"), []
    me.page.on("request", lambda request: requests.append(request.url))
    me.page.clock.install()
    me.stop_the_clock()  # nothing times out
    me.lock(UP)
    me.press("Reveal next")
    me.sees("Rosa wins 1.")
    me.press("Reveal all")
    me.press("Next round")
    me.sees("Round 2 · Sort your cards")
    assert [url for url in requests if table.url in url] == []


def test_b1_a_move_that_a_dead_socket_swallows_is_sent_by_http(table, seated):
    me = seated(table, "white")
    me.meddle("")
    me.lock(DOWN)
    assert table.cards("white") == DOWN


def test_a2_a_move_that_arrives_both_ways_counts_once(table, seated):
    table.lock(blue=UP, red=SHIFTED)
    me = seated(table, "white")
    me.meddle("text.includes('lock/') ? window.late = () => send(text) : send(text)")
    me.lock(DOWN)
    me.heard.clear()
    me.page.evaluate("late()")
    me.is_connected().press("Reveal next")
    me.sees("Trick 1 of 10")
    expect(me.page.locator("#connection, #notice")).to_have_text(["", ""])
    assert (table.cards("white"), table.cards("white", 2)) == (DOWN, [])


def test_signing_in_again_in_another_tab_costs_no_move(table, seated):
    with_password(table.users["white"])
    me = seated(table, "white")
    Session.objects.all().delete()
    tab = me.page.context.new_page()
    tab.goto("/accounts/login/")
    tab.get_by_label("Username").fill("Wanda")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_role("link", name="Account")).to_be_visible()
    me.lock(DOWN)
    assert table.cards("white") == DOWN


def test_b11_a_guest_whose_session_ran_out_plays_on_with_a_new_one(visitor):
    me = visitor().open("/")
    me.press("Play against bots")
    me.is_connected()
    Session.objects.all().delete()
    me.lock(DOWN)
    expect(me.button("Reveal next")).to_be_visible()
    assert Session.objects.filter(pk__in=[c["value"] for c in me.page.context.cookies()]).exists()
