import pytest

from accounts.models import User
from tests.accounts.conftest import post, service
from tests.accounts.signing_in import PASSWORD, at_the_desk
from tests.game import client_of

__all__ = ["post", "service"]


@pytest.fixture
def olga(db):
    return User.objects.create_superuser("Olga", password=PASSWORD)


@pytest.fixture
def owner(clock, olga):
    """Her browser, with the password just typed."""
    return at_the_desk(client_of(olga))
