import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.table.actions import automatic
from games.table.records import Table
from tests.browser.person import DESKTOP, SMALL_PHONE
from tests.game import Game


def bots_move(code):
    """The test knows the site's secret key, and so can tell what the bot is going to play."""
    table = Table.load(code)
    return list(automatic.decide(table, table.seats[-1]))


# Without sockets, each move waits for the others' pages to ask, and a third round is like a tenth.
@pytest.mark.parametrize(("sockets", "rounds"), [(True, 10), (False, 3)])
def test_three_people_and_a_bot_play_a_match_find_it_in_history_and_take_revenge(
    visitor, sockets, rounds
):
    ann, ben, cat = people = visitor(size=DESKTOP), visitor(), visitor(size=SMALL_PHONE)
    for person in () if sockets else people:
        person.block_sockets()
    ann.open("/").press("Sign up")
    ann.sign_up("Ann")
    ann.press("New match")
    ann.page.get_by_label("Rounds").select_option(str(rounds))
    ann.press("Create match")
    path = urlsplit(ann.shared_link).path
    code = path.split("/")[2]
    ben.open(f"/accounts/signup/?next={path}").sign_up("Ben")
    ben.press("Join")
    ann.sees("Ben")
    cat.join(path, "Cat")
    ann.press("Add bot")
    cat.sees("Gizmo")
    ann.press("Start")

    # Round 1: all copy the bot, except that Cat swaps slots 2 and 3. So trick 1 starts a pot,
    # Cat takes 1 + 2 and then 3, and the other 49 points go to a showdown.
    expect(ann.cards).to_have_count(10)
    order = bots_move(code)
    ann.lock(order)
    expect(ben.rival("Ann")).to_contain_class("done")
    ben.lock(order)
    cat.lock([order[0], order[2], order[1], *order[3:]])
    ann.press("Reveal next")
    ann.sees("Nobody wins.")
    ann.sees("goes into the pot")
    ann.press("Reveal next")
    ann.sees("Cat takes 3 points.")
    for person in people:
        person.press("Reveal all")
        person.sees("Showdown 1 of 3: pick a card for 49 points")
    pick = bots_move(code)[0]
    for person in people:
        person.pick(pick)
    for person in people:
        person.tap(1)
    for person in people:
        person.sees("Showdown 2 of 3")
    pick = bots_move(code)[0]
    for person in people:
        person.pick(pick % 10 + 1 if person is ben else pick)
    for person in reversed(people):
        person.tap(1)
    ann.sees("Ben takes 49 points.")
    expect(ann.table("Round 1 results").locator("tfoot td")).to_have_text(["0", "49", "6", "0"] * 2)

    # From round 2 on, Ben and Cat cancel the bot, and Ann takes all 55.
    for number in range(2, rounds + 1):
        for person in people:
            expect(person.table(f"Round {number - 1} results")).to_be_visible()
            person.press("Next round")
        order = bots_move(code)
        ann.lock([*order[1:], order[0]])
        ben.lock(order)
        cat.lock(order)
        for person in people:
            person.press("Reveal all")

    ann.sees("You win the match!")
    cat.sees("Ann wins the match!")
    expect(cat.table(f"Round {rounds} results")).to_be_visible()
    totals = [str(55 * (rounds - 1)), "49", "6", "0"]
    expect(cat.table("Final standings").locator("td.total")).to_have_text(totals)

    ben.press("History")
    ben.page.get_by_role("link", name=re.compile("Rank 2 of 4 .* 49 points")).click()
    ben.press("Round 1")
    expect(ben.table("Round 1 results")).to_contain_text("+49")
    ben.open("/")

    ann.press("Revenge")
    ann.lock(order)
    cat.sees("Ann wants revenge!")
    ben.page.get_by_role("link", name="Ann wants revenge!").click()
    cat.press("Revenge")
    cat.lock(order)
    ben.lock(order)
    for person in people:
        expect(person.button("Reveal next")).to_be_visible()
    revenge = Game(Table.load(code).match.revenges.get().code, {})
    assert [revenge.cards(colour) for colour in ("white", "blue", "yellow")] == [order] * 3
