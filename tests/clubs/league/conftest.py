import pytest

from tests.clubs.group import Group
from tests.clubs.league.league import Season


@pytest.fixture
def three(db, clock):
    return Season(Group("Ann", "Ben", "Cy"), clock)


@pytest.fixture
def six(db, clock):
    return Season(Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay"), clock)
