"""Sites with data of their own, whichever database and key the test run has."""

import sqlite3
from contextlib import closing

import psycopg

from tests.server import Server

SERVE = ("serve", "--port", "0")


def site_in(folder, **environment):
    return Server(folder, **{"DATABASE_URL": "", "YOOLOO_SECRET_KEY": "", **environment})


def ask(site, *statements):
    """Of the site's database. Returns the rows of the last statement."""
    url = site.environment["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(site.folder / "yooloo.sqlite3")
    with closing(database), database:
        for statement in statements:
            cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


def succeeds(done):
    assert (done.returncode, done.stderr) == (0, "")


def refusal(done):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line
