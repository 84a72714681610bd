import pytest

from games.clubs.actions import evenings
from games.table.actions import lobby
from tests.game import NAMES, Game, member
from tests.routes.test_every_route import club_of


@pytest.fixture
def club_table(db, clock):
    """Makes a table of three at a club, whose pages and TV could give a secret away too."""

    def create(rounds=10):
        users = {colour: member(NAMES[colour]) for colour in ("white", "blue", "red")}
        game = Game(evenings.start(club_of(Game("", users)), users["white"]).code, users)
        for colour in ("blue", "red"):
            game.do(lobby.join, colour, colour)
        game.do(lobby.change_settings, "white", rounds, 90, together=False)
        game.do(lobby.start, "white")
        return game

    return create
