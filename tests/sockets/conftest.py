from contextlib import ExitStack

import pytest

from tests.server import Server, database_url
from tests.sockets.wire import Wire
from tests.table import Game


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Shared, so that only the first start collects the static files."""
    return tmp_path_factory.mktemp("site")


@pytest.fixture
def server(transactional_db, site_folder):
    """It stops before the tables are emptied, which on PostgreSQL can deadlock with its queries."""
    server = Server(site_folder, DATABASE_URL=database_url()).start()
    yield server
    server.stop()


@pytest.fixture
def wire(server):
    with ExitStack() as sockets:
        yield Wire(server, Game.create(pace=0), sockets)
    assert "Traceback" not in server.log.read_text()
