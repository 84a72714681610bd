"""A challenge becomes a live match only when both have asked for it."""

from playwright.sync_api import expect

from games.table.actions import challenges
from tests.game import DOWN, UP, Game, member


def test_the_clock_appears_on_both_screens_when_the_second_presses_play_live(seated):
    users = {"white": member("Wanda"), "blue": member("Boris")}
    game = Game(challenges.challenge(users["white"], [users["blue"]]).code, users)
    wanda, boris = seated(game, "white"), seated(game, "blue")
    wanda.sort(DOWN)
    wanda.press("Play live")
    wanda.sees("Not live yet: waiting for")
    boris.sort(UP)
    wanda.until(lambda: not game.seat("blue").is_invited)
    boris.sees("Move by move, until you all agree to play live.")
    expect(wanda.page.get_by_role("timer")).to_have_count(0)
    boris.press("Play live")
    for person, order in ((wanda, DOWN), (boris, UP)):
        expect(person.page.get_by_role("timer")).to_be_visible()
        expect(person.button("Play live")).to_have_count(0)
        person.has_order(order)
