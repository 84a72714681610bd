import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.hosting.player import Player
from tests.server import Server

KEY = "the key of the site that wrote the released database"


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """On a copy of the database that the test module names."""
    folder = tmp_path_factory.mktemp("released")
    shutil.copy(Path(__file__).with_name(request.module.DATABASE), folder / "yooloo.sqlite3")
    server = Server(folder, DATABASE_URL="", YOOLOO_SECRET_KEY=KEY).start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def fox(server):
    with closing(Player(server.url)) as player:
        assert player.sign_in("demo fox", "correct horse").status_code == 302
        yield player
