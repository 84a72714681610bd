"""The duel, and thorns."""

from playwright.sync_api import expect

from tests.browser.screens import company
from tests.game import DOWN, SHIFTED, UP, Game


def house_rules_screens(person, stranger, seats):
    users = company(seats)
    me, rival, *others = users
    two = {me: users[me], rival: users[rival]}
    person.sign_in(users[me])

    yield "lobby-of-two", person.open(Game.create(users=two, start=False, rules="thorns").url)
    game = Game.create(users=two, rules="duel thorns")
    yield "duel-sort", person.open(game.url)
    yield "duel-setup", person.open(game.url + "setup/")
    game.lock(**{me: UP, rival: SHIFTED})
    game.reveal(me, up_to=8)
    person.open(game.url).page.locator("#stack button").click()
    expect(person.page.locator(f"[data-points={me}]")).to_have_text("−18")
    expect(person.page.locator(f"[data-leader={me}] b")).to_have_text("−18")
    yield "duel-trick", person
    yield "tv-duel-trick", stranger.open(game.url + "tv/")

    game = Game.create(users=users, rounds=1, rules="thorns")
    yield "thorns-sort", person.open(game.url)
    game.lock(**{me: UP, rival: SHIFTED}, **dict.fromkeys(others, DOWN))
    game.reveal(me, up_to=3)
    yield "thorns-trick", person.open(game.url)
    game.reveal()
    yield "thorns-standings", person.open(game.url)
    yield "tv-thorns-standings", stranger.open(game.url + "tv/")
