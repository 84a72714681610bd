"""Matches that wait for a clock, count for nobody, or change hands."""

from games.models import Pace
from games.table.actions import challenges, hosting, leaving, lobby
from tests.browser.screens import company
from tests.game import DOWN, UP, Game, member


def fair_play_screens(person, stranger, seats):
    users = company(seats)
    me, *others = users
    person.sign_in(users[me])

    game = Game(challenges.challenge(users[me], [users[each] for each in others]).code, users)
    game.match.seats.update(ready_at=None)
    yield "play-live", person.open(game.url)
    game.do(lobby.change_settings, me, 10, Pace.LIVE_90, False, for_fun=True)
    yield "for-fun-challenge", person.open(game.url)

    game = Game.create(users=users, start=False)
    game.do(lobby.change_settings, me, 10, Pace.LIVE_90, False, for_fun=True)
    yield "for-fun-lobby", person.open(game.url)
    game.do(lobby.start, me)
    yield "for-fun-sort", person.open(game.url)

    game = Game.create(users=dict(users), rounds=3)
    game.play_round(winner=others[0])
    game.lock(**{others[-1]: DOWN})
    game.do(hosting.hand_to_bot, me, game.seat(others[-1]).pk)
    game.take_over(others[-1], latecomer := member("Bartholomea"))
    yield "taken-over", person.sign_in(latecomer).open(game.url)
    game.lock(**dict.fromkeys([me, *others[:-1]], UP))
    game.move_on()
    game.remove(others[0], by=me)
    if seats == 6:
        game.do(leaving.leave, others[1])
    game.play_out(winner=me)
    yield "remarks", person.sign_in(users[me]).open(game.url)
    yield "tv-remarks", stranger.open(game.url + "tv/")
