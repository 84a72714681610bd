from contextlib import ExitStack

import pytest

from tests.server import Server, database_url
from tests.sockets.wire import Wire
from tests.table import Game


@pytest.fixture(scope="module")
def server(django_db_setup, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("site"), DATABASE_URL=database_url()).start()
    yield server
    server.stop()


@pytest.fixture
def wire(server, transactional_db):
    with ExitStack() as sockets:
        yield Wire(server, Game.create(pace=0), sockets)
    assert "Traceback" not in server.log.read_text()
