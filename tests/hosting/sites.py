"""Sites with data of their own, whichever database and key the test run has."""

from tests.server import Server


def site_in(folder, **environment):
    return Server(folder, **{"DATABASE_URL": "", "YOOLOO_SECRET_KEY": "", **environment})
