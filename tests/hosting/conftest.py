import pytest

from tests.hosting.player import Player
from tests.hosting.programs import PostgreSQL, Redis
from tests.hosting.sites import site_in


@pytest.fixture
def new_site(tmp_path_factory):
    """Makes a server that is yet to be started, migrated or on a given empty folder."""
    servers = []

    def make(folder=None, **environment):
        place = folder or tmp_path_factory.mktemp("site")
        servers.append(site_in(place, from_scratch=bool(folder), **environment))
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
