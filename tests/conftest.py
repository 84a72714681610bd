from datetime import timedelta
from random import Random

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone, translation
from hypothesis import settings as hypothesis_settings

from accounts import faces
from games import codes, sweeper
from games.live import presence
from tests.table import Game

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


QUICK = ("actions", "rules", "views")
# They search at length, or ask every route.
THOROUGH = ("test_any_evening", "test_every_route", "test_junk")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in QUICK and item.path.stem not in THOROUGH:
            item.add_marker("quick")


@pytest.fixture(autouse=True)
def _clean_slate():
    yield
    presence.heard.clear()
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def _seeded_codes(monkeypatch, request):
    """A match's code and the secret key fix what its bots and stand-ins play."""
    monkeypatch.setattr(codes, "_chance", Random(request.node.nodeid))
    monkeypatch.setattr(faces, "_chance", Random(request.node.nodeid))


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
