import pytest

from tests.hosting.player import Player
from tests.hosting.programs import PostgreSQL, Redis
from tests.hosting.sites import site_in, site_like


@pytest.fixture(scope="session")
def ready_made(tmp_path_factory):
    server = site_in(tmp_path_factory.mktemp("ready-made")).start()
    server.stop()
    return server.folder


@pytest.fixture
def new_site(tmp_path_factory, ready_made):
    """Makes a server that is yet to be started, on a new data folder or a given one."""
    servers = []

    def make(folder=None, **environment):
        if folder:
            servers.append(site_in(folder, **environment))
        else:
            servers.append(site_like(ready_made, tmp_path_factory.mktemp("site"), **environment))
        return servers[-1]

    yield make
    for server in servers:
        if server.process and server.process.returncode is None:
            server.kill()


@pytest.fixture
def new_player():
    players = []

    def make(server, **options):
        players.append(Player(server.url, **options))
        return players[-1]

    yield make
    for player in players:
        player.close()


@pytest.fixture(scope="module")
def postgresql():
    postgresql = PostgreSQL()
    try:
        yield postgresql.start()
    finally:
        postgresql.remove()


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    redis = Redis(tmp_path_factory.mktemp("redis")).start()
    yield redis
    redis.crash()
