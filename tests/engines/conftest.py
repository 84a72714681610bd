"""A real WebKit and a real Firefox against a real server, which shares the test's database."""

import pytest

from tests.engines.drivers import Firefox, WebKit
from tests.engines.person import Person
from tests.shared_server import SharedServer


@pytest.fixture(scope="module", params=[WebKit, Firefox], ids=["webkit", "firefox"])
def engine(request, tmp_path_factory):
    with request.param.start(tmp_path_factory.mktemp("engine")) as started:
        yield started


@pytest.fixture(scope="module")
def running_server(django_db_setup, tmp_path_factory):
    server = SharedServer(tmp_path_factory.mktemp("site"), "tests.engines.settings")
    with server.for_many_tests():
        yield server


@pytest.fixture
def server(running_server, transactional_db):
    with running_server.for_one_test():
        yield running_server


@pytest.fixture
def me(engine, server):
    person = Person(engine, server.url)
    person.open("/healthz")  # the site's own, with no script
    engine.run("sessionStorage.clear()")  # of the last test's errors
    return person
