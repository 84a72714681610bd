import pytest

from tests.clubs.group import Group


@pytest.fixture
def club(db):
    """Ann organises it. Ben, Cy and Dee joined in that order."""
    return Group("Ann", "Ben", "Cy", "Dee")
