"""The list of open tables, as the sockets of a real server carry it."""

from tests.game import Game
from tests.table.sockets.wire import hear


def pushed(socket, text):
    """Fails if the page is told to fetch."""
    while text not in hear(socket)["regions"]["rows"]:
        pass


def test_the_list_follows_a_lobby_in_each_language(wire):
    wire.game = Game.create(start=False)
    english, german = (wire.listen(path=f"/ws/tables/?language={each}") for each in ("en", "de"))
    pushed(english, "Nobody just now")
    wire.post("white", "list", on=1)
    pushed(english, "Boris")
    pushed(german, "Mitspielen")
    wire.post("white", "start")
    pushed(english, "Nobody just now")
