"""A review, with a round that is left out."""

from games.table.actions import hosting
from tests.browser.screens import company
from tests.game import UP, Game


def review_screens(person, stranger, seats):
    users = company(seats)
    me, *others = users
    game = Game.create(users=users, rounds=5)
    game.play_rounds(4, leader=others[0])
    game.lock(**dict.fromkeys([me, *others[:-1]], UP))
    game.do(hosting.hand_to_bot, me, game.seat(others[-1]).pk)
    game.move_on()
    person.sign_in(users[me])
    yield "review", person.open(game.url + "review/")
    yield "review-of-another", person.open(f"{game.url}review/?seat={others[-1]}")
    yield "review-try-again", person.open(game.url + "review/1/?cards=3,1,5,2,7,4,9,8,10,6")
    yield "review-replay", person.open(game.url + "review/1/9/")
    Game.create(users=users, rounds=1).play_out(others[0])
    yield "review-from-history", person.open("/history/")
    person.open("/profile/").page.locator(".over-time svg").wait_for()
    yield "review-over-time", person
