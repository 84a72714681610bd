import pytest

from tests.clubs.group import Group


@pytest.fixture
def club(db):
    """Ann organises it. Ben, Cy and Dee joined in that order."""
    return Group("Ann", "Ben", "Cy", "Dee")


@pytest.fixture
def seven(db, clock):
    """All on the club's page, which is one more than a table holds."""
    group = Group("Ann", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus")
    group.gather()
    return group
