from contextlib import contextmanager
from functools import partial

import pytest

from tests.hosting import in_process
from tests.hosting.player import Player
from tests.hosting.programs import PgBouncer, PostgreSQL, Redis
from tests.hosting.sites import site_in, succeeds


@contextmanager
def sites(tmp_path_factory):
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
def new_site(tmp_path_factory):
    """Makes a server that is yet to be started, migrated or on a given empty folder."""
    with sites(tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="module")
def new_shared_site(tmp_path_factory):
    """The same, for all the tests of a file."""
    with sites(tmp_path_factory) as make:
        yield make


@pytest.fixture(scope="package")
def call(django_db_blocker):
    """Runs a site's command in this process. Where the process is the point, use `site.run`."""

    def call(site, *arguments, **environment):
        with django_db_blocker.unblock():
            return in_process.call(site, *arguments, **environment)

    return call


@pytest.fixture
def new_player():
    players = []

    def make(server, **options):
        players.append(Player(server.url, **options))
        return players[-1]

    yield make
    for player in players:
        player.close()


@pytest.fixture(scope="package")
def postgresql():
    postgresql = PostgreSQL()
    try:
        yield postgresql.start()
    finally:
        postgresql.remove()


@pytest.fixture(scope="package")
def migrated_postgresql(postgresql, call, tmp_path_factory):
    """Makes a database with a new site's tables. A restore gets them sooner than the migrations."""
    template, backup = postgresql.new_database(), tmp_path_factory.mktemp("empty") / "site.zip"
    site = site_in(backup.parent)
    succeeds(call(site, "backup", backup))
    succeeds(call(site, "restore", backup, DATABASE_URL=template))
    return partial(postgresql.new_database, like=template)


@pytest.fixture(scope="module")
def pgbouncer(postgresql):
    pgbouncer = PgBouncer(postgresql).start()
    yield pgbouncer
    pgbouncer.stop()


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    redis = Redis(tmp_path_factory.mktemp("redis")).start()
    yield redis
    redis.crash()
