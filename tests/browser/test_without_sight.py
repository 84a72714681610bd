from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Match
from tests.browser.remote import Remote
from tests.game import DOWN, UP, WORKED_ROUND

LISTEN = """window.said = [];
new MutationObserver((changes) => changes.forEach(({ target, addedNodes }) =>
    target.id === "announcer" && addedNodes.forEach((line) => said.push(line.textContent))
)).observe(document, { childList: true, subtree: true })"""


def tab_to(person, name):
    for _ in range(40):
        if person.button(name).evaluate("button => button === document.activeElement"):
            return person.page.keyboard.press("Enter")
        person.page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {name}")


def has_focus(person):
    expect(person.page.locator("main :focus")).to_have_count(1)


def test_a_match_is_played_out_by_keyboard_and_each_event_is_said_once(new_table, visitor, server):
    game = new_table(rounds=3)
    game.play_round("white")
    me = visitor(game.users["white"])
    me.page.add_init_script(LISTEN)
    me.open(game.url).is_connected()
    first, second = me.order[:2]
    tab_to(me, f"Slot 1: card {first}")
    tab_to(me, f"Slot 2: card {second}")
    Remote(server, game).lock(blue=WORKED_ROUND["blue"])
    expect(me.rival("Boris")).to_contain_class("done")
    assert me.page.evaluate("said.splice(0)") == [
        f"Swapped. Slot 1: card {second}. Slot 2: card {first}.",
        "Boris is ready.",
    ]

    game.lock(red=WORKED_ROUND["red"])
    me.type_order(UP)
    tab_to(me, "OK")
    expect(me.button("Reveal next")).to_be_focused()
    me.page.evaluate("said.length = 0")
    for number in (1, 2):
        me.page.keyboard.press("Enter")
        me.sees(f"Trick {number} of 10")
    one, two = me.page.evaluate("said")
    assert "Nobody wins. The 1s cancel" in one
    assert two.startswith("Boris 2 Rosa 3 You 2 Low card wins! Rosa takes 3 points.")

    tab_to(me, "Reveal all")
    me.sees("Showdown 1 of 3")
    has_focus(me)
    game.pick(blue=1, red=1)
    tab_to(me, "Card 4")
    tab_to(me, "OK")
    tab_to(me, "Reveal next")
    expect(me.table("Round 2 results")).to_be_visible()
    has_focus(me)
    game.move_on("blue", "red")
    game.lock(blue=UP, red=UP)
    tab_to(me, "Next round")
    me.sees("Sort your cards")
    has_focus(me)
    me.sort(DOWN)
    tab_to(me, "OK")
    tab_to(me, "Reveal all")
    expect(me.page.locator("#announcer")).to_contain_text("You win the match!")
    has_focus(me)


def test_a_deadline_is_announced_once(new_table, visitor):
    game = new_table(pace=30)
    me = visitor(game.users["white"]).block_sockets()
    me.page.add_init_script(LISTEN)
    me.page.clock.install()
    me.open("/rules/")
    Match.objects.update(deadline=timezone.now() + timedelta(seconds=30))
    me.open(game.url)
    me.page.route(f"**{game.url}*", lambda route: route.abort())  # the server's clock goes slower
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.page.clock.run_for(28_000)
    assert me.page.evaluate("said") == ["Ten seconds left."]
    me.page.clock.run_for(2000)
    me.sees("Time is up.")


def test_focus_survives_a_swap_of_the_lobby(new_table, seated):
    host = seated(new_table(people=1, start=False), "white")
    tab_to(host, "Add bot")
    host.sees("Gizmo")
    expect(host.button("Add bot")).to_be_focused()
    tab_to(host, "Remove Gizmo")
    expect(host.button("Remove Gizmo")).to_have_count(0)
    has_focus(host)


def test_with_forced_colours_cards_keep_their_symbols_and_the_chosen_one_stands_out(table, seated):
    me = seated(table, "white", forced_colors="active")
    me.slot(1).click()
    me.button("Shuffle").focus()
    face, symbol, outline = me.slot(1).evaluate(
        """card => [getComputedStyle(card).backgroundColor,
        getComputedStyle(card, "::before").backgroundColor, getComputedStyle(card).outlineStyle]"""
    )
    assert (face != symbol, outline) == (True, "solid")
