"""Drafts and the cursor reach the server soon enough, by whichever way is open."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.models import Hand
from tests.accounts.signing_in import PASSWORD, with_password
from tests.browser.person import TV
from tests.game import DOWN, SHIFTED, UP

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def unwatched(table, visitor):
    """A page that has been open for a minute without hearing of a watcher. Its clock stands."""
    table.lock(white=UP, blue=UP, red=SHIFTED)
    me = visitor(table.users["white"])
    me.page.clock.install()
    me.open(table.url).is_connected().stop_the_clock()
    me.let_pass(60)
    me.meddle("if (text.includes('cursor')) window.reports = (window.reports ?? 0) + 1; send(text)")
    return me


def test_a_round_takes_only_its_lock_and_next_round_by_http(table, seated):
    table.lock(blue=UP, red=SHIFTED)
    me, posts = seated(table, "white"), []
    me.page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    me.page.clock.install()
    me.stop_the_clock()  # nothing times out
    me.lock(UP)
    me.tap(3)
    me.press("Reveal all")
    me.press("Next round")
    me.sees("Round 2 · Sort your cards")
    assert [url.split("/")[-2] for url in posts] == ["lock", "next"]


def test_taps_that_nobody_watches_are_reported_when_the_page_hides(table, unwatched):
    unwatched.tap(3)
    assert unwatched.page.evaluate("window.reports") is None
    unwatched.page.evaluate(HIDE)
    unwatched.until(lambda: table.view("white").revealed == 3)


def test_taps_that_nobody_watches_are_reported_together_after_seven_seconds(table, unwatched):
    unwatched.tap(3)
    unwatched.page.clock.run_for(6999)
    assert unwatched.page.evaluate("window.reports") is None
    unwatched.page.clock.run_for(1)
    unwatched.until(lambda: table.view("white").revealed == 3)
    assert unwatched.page.evaluate("window.reports") == 1


def test_a_tv_that_is_switched_on_gets_every_tap_without_waiting(table, unwatched, visitor):
    unwatched.tap(2)
    tv = visitor(size=TV).open(table.url + "tv/")
    tv.sees("Trick 2 of 10")
    unwatched.tap(1)
    tv.sees("Trick 3 of 10")


def test_a_watcher_without_a_socket_is_followed_too(table, unwatched, visitor):
    unwatched.tap(2)
    visitor().block_sockets().open(table.url).sees("Trick 2 of 10")


def test_my_place_follows_me_to_another_device_and_back(table, unwatched, seated):
    unwatched.tap(3)
    laptop = seated(table, "white")
    laptop.sees("Trick 3 of 10")
    laptop.tap(2)
    unwatched.sees("Trick 5 of 10")


def test_my_place_survives_a_reload_that_the_server_never_heard_of(table, unwatched):
    unwatched.page.context.route("**/cursor/", lambda route: route.abort())
    unwatched.tap(4)
    unwatched.block_sockets().page.reload()
    Hand.objects.update(revealed=0)  # in case the closing page got a last word in
    unwatched.page.reload()
    unwatched.sees("Rosa takes 4 points.")


@pytest.mark.parametrize("sockets", [True, False])
def test_the_last_trick_of_a_match_is_reported_until_it_is_acknowledged(new_table, seated, sockets):
    game = new_table(rounds=1)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    me, attempts = seated(game, "white", sockets=sockets), []
    me.meddle("if (!text.includes('cursor')) send(text)")
    me.page.route("**/cursor/", lambda route: (attempts.append(1), route.abort()), times=2)
    me.press("Reveal all")
    me.until(lambda: len(attempts) == 1)
    assert not game.match.is_finished
    me.until(lambda: len(attempts) == 2)
    me.sees("Rosa wins the match!")


def test_a_draft_that_a_dead_socket_swallows_is_sent_by_http(table, seated):
    me = seated(table, "white")
    me.meddle("")
    me.sort(DOWN)
    me.until(lambda: table.draft("white") == DOWN)


def test_signing_in_again_in_another_tab_costs_no_move(table, seated):
    with_password(table.users["white"])
    me = seated(table, "white")
    tab = me.page.context.new_page()
    tab.goto("/accounts/login/")  # which replaces the session and the form token
    tab.get_by_label("Username").fill("Wanda")
    tab.get_by_label("Password").fill(PASSWORD)
    tab.get_by_role("button", name="Sign in").click()
    expect(tab.get_by_role("link", name="Account")).to_be_visible()
    me.lock(DOWN)
    assert table.cards("white") == DOWN


def test_a_guest_whose_session_ran_out_plays_on_with_a_new_one(visitor):
    me = visitor().open("/")
    me.press("Play against bots")
    me.is_connected()
    Session.objects.all().delete()
    me.lock(DOWN)
    expect(me.button("Reveal next")).to_be_visible()
    assert Session.objects.filter(pk__in=[c["value"] for c in me.page.context.cookies()]).exists()
