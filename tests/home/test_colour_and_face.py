"""What someone has chosen to look like goes with them from page to page."""

from accounts.models import User
from games.table.actions import lobby
from tests.game import client_of, member


def test_a_strangers_colour_against_bots_is_offered_next_time(db):
    browser = client_of(None)
    browser.post("/play/", {"colour": "purple"})
    for path in ("/", "/new/"):
        assert 'aria-label="Purple" checked' in " ".join(browser.get(path).text.split())


def test_a_guests_new_face_is_on_every_page_from_lobby_to_history(new_table):
    def shows_it(colour, path):
        return "#octopus" in game.client(colour).get(path).text

    users = {"white": member("Wanda"), "blue": User.objects.create_guest("Sam")}
    game = new_table(users=users, bots=1, start=False)
    User.objects.update(face="fox")
    assert not shows_it(None, f"{game.url}tv/")
    game.post("blue", "face", face="octopus")
    assert shows_it(None, f"{game.url}tv/")
    game.do(lobby.start, "white")
    for colour, path in (("white", game.url), ("white", "/history/"), ("blue", "/")):
        assert shows_it(colour, path), path
