"""One browser plays with two more people and a bot."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from games.table.actions import automatic
from tests.browser.remote import Remote
from tests.game import SHIFTED, UP, WORKED_ROUND, Game, member


def bots_move(game):
    """The test knows the site's secret key, and so can tell what the bot is going to play."""
    table = game.stored
    return list(automatic.decide(table, table.seats[-1]))


def play_a_round_with_two_showdowns(ann, others, game):
    """All copy the bot, except that Cat swaps slots 2 and 3.

    So trick 1 starts a pot, Cat takes 1 + 2 and then 3, and the other 49 points go to a showdown.
    """
    order = bots_move(game)
    ann.lock(order)
    others.lock(blue=order, yellow=[order[0], order[2], order[1], *order[3:]])
    ann.press("Reveal next")
    ann.sees("Nobody wins.")
    ann.sees("goes into the pot")
    ann.press("Reveal next")
    ann.sees("Cat takes 3 points.")
    ann.press("Reveal all")
    ann.sees("Showdown 1 of 3: pick a card for 49 points")
    pick = bots_move(game)[0]
    ann.pick(pick)
    others.pick(blue=pick, yellow=pick)
    ann.tap(1)
    ann.sees("Showdown 2 of 3")
    pick = bots_move(game)[0]
    others.pick(blue=pick % 10 + 1, yellow=pick)
    ann.pick(pick)
    ann.tap(1)
    ann.sees("Ben takes 49 points.")
    expect(ann.table("Round 1 results").locator("tfoot td")).to_have_text(["0", "49", "6", "0"] * 2)


def test_a_newcomer_signs_up_and_plays_ten_rounds_with_two_friends_and_a_bot(visitor, server):
    ann = visitor().open("/")
    ann.press("Sign up")
    ann.sign_up("Ann")
    ann.press("New match")
    ann.press("Create match")
    code = urlsplit(ann.shared_link).path.split("/")[2]
    game = Game(code, {"blue": member("Ben"), "yellow": member("Cat")})
    others = Remote(server, game)
    for colour in game.users:
        others.post(colour, "join")
    ann.sees("Cat")
    ann.press("Add bot")
    ann.sees("Gizmo")
    ann.press("Start")
    expect(ann.cards).to_have_count(10)
    play_a_round_with_two_showdowns(ann, others, game)

    # From round 2 on, Ben and Cat cancel the bot, and Ann takes all 55.
    for number in range(2, 11):
        expect(ann.table(f"Round {number - 1} results")).to_be_visible()
        ann.press("Next round")
        order = bots_move(game)
        for colour in game.users:
            others.post(colour, "lock", round=number, cards=",".join(map(str, order)))
        ann.lock([*order[1:], order[0]])
        ann.press("Reveal all")

    ann.sees("You win the match!")
    expect(ann.table("Round 10 results")).to_be_visible()
    expect(ann.table("Final standings").locator("td.total")).to_have_text(["495", "49", "6", "0"])
    ann.press("History")
    ann.page.get_by_role("link", name=re.compile("Rank 1 of 4 .* 495 points")).click()
    ann.press("Round 1")
    expect(ann.table("Round 1 results")).to_contain_text("+49")


def test_without_sockets_a_page_follows_a_match_from_its_lobby_into_its_revenge(new_table, seated):
    """It has only its own asking to go by, since what the others do here is pushed to nobody."""
    game = new_table(people=2, rounds=3, start=False)
    me = seated(game, "blue", sockets=False)
    game.users["red"] = member("Rosa")
    game.post("red", "join", colour="red")
    me.sees("Rosa")
    game.post("white", "start")
    me.lock(WORKED_ROUND["blue"])
    game.lock(white=WORKED_ROUND["white"], red=WORKED_ROUND["red"])
    me.press("Reveal all")
    me.pick(4)
    game.pick_only(white=1, red=1)
    me.tap(1)
    me.sees("You take 19 points.")
    for _round in (2, 3):
        game.move_on("white", "red")
        game.lock(white=UP, red=UP)
        me.press("Next round")
        me.lock(SHIFTED)
        me.press("Reveal all")
    me.sees("You win the match!")

    game.reveal("white")
    home = me.in_a_new_tab("about:blank").block_sockets().open("/")
    revenge = game.revenge("white")
    home.sees("Wanda wants revenge!")
    home.page.close()
    me.sees("Wanda wants revenge!")
    me.press("Revenge")
    me.lock(SHIFTED)
    assert revenge.cards("blue") == SHIFTED
