import re
from threading import Thread

import pytest

from accounts.notifications import push
from games.table.actions import lobby
from tests.accounts.post_office import PostOffice
from tests.accounts.push_service import PushService


@pytest.fixture
def service(db, clock, monkeypatch):
    """While it runs, it is the only push service that the site knows."""
    with PushService() as service:
        monkeypatch.setattr(push, "KNOWN_ENDPOINT", re.compile(rf"{re.escape(service.url)}/\w+"))
        Thread(target=service.serve_forever, args=[0.01]).start()
        yield service
        service.shutdown()


@pytest.fixture
def post(db, settings, clock):
    office = PostOffice()
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "http://testserver"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", office.port
    office.open()
    yield office
    office.close()


@pytest.fixture
def guest_game(new_table):
    """Sam, a guest, has played one round as red."""
    game = new_table(people=2, rounds=3, start=False)
    game.client("red").post(game.url + "join/", {"name": "Sam", "colour": "red"})
    game.users["red"] = game.seat("red").user
    game.do(lobby.start, "white")
    game.play_round()
    return game
