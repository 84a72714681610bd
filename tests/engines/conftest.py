"""A real WebKit and a real Firefox against a real server, which shares the test's database."""

import pytest

from tests.engines.drivers import Firefox, WebKit
from tests.engines.person import Person
from tests.server import Server, database_url


@pytest.fixture(scope="module", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    with request.param.start(tmp_path_factory.mktemp("engine")) as started:
        yield started


@pytest.fixture(scope="module")
def server(django_db_setup, engine, tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("site"),
        DATABASE_URL=database_url(),
        DJANGO_SETTINGS_MODULE="tests.engines.settings",
    ).start()
    yield server
    server.stop()


@pytest.fixture
def me(engine, server, transactional_db):
    person = Person(engine, server.url)
    person.open("/rules/")
    engine.run("sessionStorage.clear()")  # of the last test's errors
    person.reload()
    return person
