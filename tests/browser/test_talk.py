"""Reactions, table talk, and tricks that are turned over together."""

import json
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import ChatMessage, Match
from games.table.actions import lobby
from tests.accounts.signing_in import PASSWORD
from tests.browser.remote import Remote
from tests.game import SHIFTED, UP


def bubbles(person):
    return person.page.locator(".bubble")


def reactions_heard(person):
    return [json.loads(frame) for frame in person.heard if '"reacted"' in frame]


def test_a_reaction_shows_at_its_senders_face_in_my_language_once_i_am_as_far(
    new_table, seated, server
):
    game = new_table(pace=0)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    boris = seated(game, "blue", locale="de-DE")
    Remote(server, game).post("white", "react", reaction="ouch", at=1)
    boris.until(lambda: reactions_heard(boris))
    assert bubbles(boris).count() == 0

    boris.page.locator("#stack button").click()
    expect(bubbles(boris)).to_have_text("Autsch!")
    bubble = bubbles(boris).bounding_box()
    face = boris.page.locator("#table .face.white:visible").first.bounding_box()
    assert -bubble["width"] < bubble["x"] - face["x"] < face["width"]
    assert abs(bubble["y"] - face["y"]) < bubble["height"]

    boris.press("Autsch!")
    boris.until(lambda: len(reactions_heard(boris)) == 2)
    assert reactions_heard(boris)[1]["at"] == 1  # so his own waits for the others in its turn


def test_a_line_waits_for_its_trick_and_leaves_what_i_am_typing_alone(new_table, seated, server):
    game = new_table(pace=0)
    game.lock(white=UP, blue=UP, red=SHIFTED)
    game.reveal("white", up_to=1)
    others = Remote(server, game)
    others.post("blue", "say", text="<b>Not again</b>", at=2)
    wanda = seated(game, "white")
    wanda.press("Table talk")
    wanda.sees("Nobody has said anything yet.")
    wanda.page.keyboard.press("Escape")
    others.reveal("red", up_to=5)
    wanda.until(lambda: any('"turned"' in frame for frame in wanda.heard))
    wanda.tap(1)  # behind the quickest, so the server is not told yet
    expect(bubbles(wanda)).to_have_text("<b>Not again</b>")

    wanda.page.locator("#talk").click()
    wanda.fill("Your line", "Half a")
    others.reveal("red")
    others.post("blue", "say", text="Well?", at=2)
    expect(wanda.page.get_by_role("log")).to_contain_text("Well?")
    wanda.page.keyboard.type(" thought")
    wanda.press("Mute Boris")
    expect(wanda.button("Hear Boris again")).to_be_visible()
    wanda.sees("You don’t see what muted people write.")
    expect(wanda.page.get_by_label("Your line")).to_have_value("Half a thought")
    wanda.press("Send")
    expect(wanda.page.get_by_role("log")).to_contain_text("Half a thought")
    assert ChatMessage.objects.latest("pk").place == 2

    wanda.page.keyboard.press("Escape")
    expect(bubbles(wanda)).to_have_count(0)
    others.post("blue", "react", reaction="ha", at=2)
    wanda.until(lambda: reactions_heard(wanda))
    assert bubbles(wanda).count() == 0


def test_talk_and_reactions_go_and_come_back_while_i_turn_tricks_over(table, seated, server):
    table.lock(white=UP, blue=UP, red=SHIFTED)
    wanda = seated(table, "white")
    wanda.press("Menu")
    wanda.press("Switch talk off")
    expect(wanda.page.locator("#talk, .reactions")).to_have_count(0)
    for switch, is_on in (("1", True), ("", False)):
        Remote(server, table).post("white", "switch-talk", on=switch)
        expect(wanda.button("Ouch!")).to_be_visible(visible=is_on)
        expect(wanda.page.locator("#talk")).to_be_visible(visible=is_on)


def test_someone_who_began_alone_with_bots_hears_the_bench_in_whole_isolated_characters(
    new_table, seated, server
):
    game, family = new_table(people=1, bots=5), "👩‍👩‍👧"
    wanda, watchers = seated(game, "white"), Remote(server, game)
    game.users["sarah"] = User.objects.create_guest("שרה")
    watchers.post("sarah", "bench", on=1)
    expect(wanda.page.locator("#talk-lines ol")).to_be_attached()
    watchers.post("sarah", "say", text="1" * 47 + family * 2)
    notice = wanda.page.locator("#notice")
    expect(notice).to_have_text(f"\u2068שרה\u2069: {'1' * 47}{family}…")
    expect(wanda.page.locator("#talk .badge")).to_have_text("1")
    watchers.post("sarah", "react", reaction="nice")
    expect(notice).to_have_text("\u2068שרה\u2069: Nice!")


def test_two_taps_at_once_turn_one_trick_and_a_later_one_the_next_for_all(
    new_table, visitor, server
):
    def wait_for_a_tap():
        """Otherwise the next trick would soon turn by itself."""
        Match.objects.update(turn_at=timezone.now() + timedelta(hours=1))

    game = new_table(start=False)
    game.do(lobby.change_settings, "white", 10, 0, True)
    game.do(lobby.start, "white")
    game.lock(white=UP, blue=UP)
    me, others = visitor(game.users["white"]), Remote(server, game)
    me.page.clock.install()
    me.open(game.url).is_connected()
    others.lock(red=SHIFTED)
    wait_for_a_tap()
    expect(me.button("Reveal next")).to_be_visible()
    # I tap the moment that the other's tap arrives, which is the latest "at once" can be.
    me.page.evaluate(
        """document.addEventListener("socket:you-turned", () => {
            document.querySelector("#stack button").click();
            window.after = document.querySelector("#trick").dataset.number;
        }, { once: true })"""
    )
    others.reveal("blue", up_to=1)
    wait_for_a_tap()
    me.until(lambda: me.page.evaluate("window.after"))
    assert me.page.evaluate("after") == "1"
    me.page.clock.run_for(1000)
    me.tap(1)
    me.until(lambda: game.view("red").revealed == 2)


def test_a_line_is_reported_in_two_taps_and_the_owners_decisions_reach_open_pages(
    new_table, seated, visitor, server
):
    game = new_table(pace=0)
    boris = seated(game, "blue")
    boris.press("Table talk")
    Remote(server, game).post("red", "say", text="Oafs")
    boris.press("Report this line by Rosa")
    boris.sees("Rosa is reported and muted")
    assert "Oafs" in game.page("white", "lines/")
    boris.press("Hear Rosa again")
    expect(boris.page.get_by_role("log")).to_contain_text("Oafs")

    rosa = seated(game, "red")
    olga = visitor(User.objects.create_superuser("Olga", password=PASSWORD)).open("/desk/")
    olga.fill("Password", PASSWORD)
    olga.press("Continue")
    olga.page.get_by_text("see the lines").click()
    olga.press("Remove the line")
    expect(boris.page.get_by_role("log")).not_to_contain_text("Oafs")
    olga.press("A week")
    expect(rosa.page.locator("#notice")).to_contain_text("has silenced you until")
    olga.press("Reset the name")
    expect(boris.page.locator("#table")).to_contain_text("Player ")
    olga.fill("The reason, which they are shown", "Insults")
    olga.press("Suspend")
    rosa.sees("Insults")
