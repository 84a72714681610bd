from contextlib import ExitStack

import pytest

from tests.game import Game
from tests.shared_server import SharedServer
from tests.table.sockets.wire import Wire


@pytest.fixture(scope="package")
def running_server(django_db_setup, tmp_path_factory):
    with SharedServer(tmp_path_factory.mktemp("site")).for_many_tests() as server:
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    with running_server.for_one_test():
        yield running_server


@pytest.fixture
def wire(server):
    with ExitStack() as sockets:
        yield Wire(server, Game.create(pace=0), sockets)
    assert "Traceback" not in server.log.read_text()
