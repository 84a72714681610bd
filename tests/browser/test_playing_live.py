"""A challenge becomes a live match only when both have asked for it."""

from playwright.sync_api import expect

from games.table.actions import challenges
from tests.browser.remote import Remote
from tests.game import DOWN, Game, member


def test_the_clock_appears_when_the_second_presses_play_live(seated, server):
    users = {"white": member("Wanda"), "blue": member("Boris")}
    game = Game(challenges.challenge(users["white"], [users["blue"]]).code, users)
    boris, others = seated(game, "blue"), Remote(server, game)
    boris.sort(DOWN)
    boris.until(lambda: not game.seat("blue").is_invited)
    boris.sees("Move by move, until you all agree to play live.")
    boris.press("Play live")
    boris.sees("Not live yet: waiting for")
    expect(boris.page.get_by_role("timer")).to_have_count(0)
    others.post("white", "play-live")
    expect(boris.page.get_by_role("timer")).to_be_visible()
    expect(boris.button("Play live")).to_have_count(0)
    boris.has_order(DOWN)
