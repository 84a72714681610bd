import gc
import os
from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from accounts import faces, site_words
from games import codes
from games.table import sweeper
from games.table.live import presence
from tests.game import Game

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


QUICK = ("actions", "history", "home", "open_tables", "review", "rules", "views")
# They search at length, or ask every route.
THOROUGH = ("test_every_route", "test_junk")
# They are about what pages show. Other tests send the same requests to both databases.
ON_ONE_DATABASE = ("browser", "engines", "secrecy")
# The slow folders go first, so that the workers end together, on short files.
SLOW = ("browser", "evenings", "engines", "hosting", "releases")


def pytest_addoption(parser):
    parser.addoption(
        "--every-size",
        action="store_true",
        help="check every screen at every size and in both languages, not only the hardest",
    )


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than the cores, as tests often wait. None if their output or a prompt is wanted."""
    if config.option.capture == "no" or config.option.trace:
        return 0
    return min((os.cpu_count() or 1) + 1, 4)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in QUICK and item.path.stem not in THOROUGH:
            item.add_marker("quick")
        if _depends_on_the_database(item):
            item.add_marker("database")
    yield
    # After pytest-django's own sorting, which would part tests that share a server.
    items.sort(key=_place_in_the_run)


def pytest_collection_finish():
    """Or the garbage collector would visit every module and every test, over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


def _depends_on_the_database(item):
    folder = item.path.parent.name
    if folder == "releases":
        return "server" in item.fixturenames
    uses_it = item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames
    return uses_it and folder not in ON_ONE_DATABASE and not item.get_closest_marker("servers")


def _place_in_the_run(item):
    folder = item.path.parent.name
    return SLOW.index(folder) if folder in SLOW else len(SLOW), item.path


@pytest.fixture(autouse=True)
def _clean_slate():
    yield
    presence.heard.clear()
    site_words._texts.clear()
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _seeded_codes(monkeypatch, request):
    """A match's code and the secret key fix what its bots and stand-ins play."""
    monkeypatch.setattr(codes, "_random", Random(request.node.nodeid))
    monkeypatch.setattr(faces, "_random", Random(request.node.nodeid))


@pytest.fixture
def new_table(db):
    return Game.create


@pytest.fixture
def table(new_table):
    """White, blue and red, about to sort the first of ten rounds, with 90 seconds on the clock."""
    return new_table()


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def jump(self, **duration):
        """Time passes while no server runs."""
        self._traveller.shift(timedelta(**duration))

    def wait(self, **duration):
        self.jump(**duration)
        sweeper.advance_due_matches()

    def run_out(self, game):
        self._traveller.move_to(game.match.due_at)
        sweeper.advance_due_matches()


@pytest.fixture
def clock():
    # On the hour, so that no test straddles two windows of a rate limit.
    start = timezone.now().replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    with time_machine.travel(start, tick=False) as traveller:
        yield Clock(traveller)
