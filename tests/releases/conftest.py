import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from tests.hosting.player import Player
from tests.server import Server, database_url

KEY = "the key of the site that wrote the released database"
# Up to the last of each app. A release also records those that one of its migrations replaces.
MIGRATE = """from django.db import connection
from django.db.migrations.executor import MigrationExecutor
executor = MigrationExecutor(connection)
last = dict(sorted(executor.loader.graph.nodes.keys() & {}))
executor.migrate(list(last.items()))"""
COLUMNS = """SELECT table_name, column_name, data_type, is_identity = 'YES'
    FROM information_schema.columns
    WHERE table_schema = 'public' AND table_name != 'django_migrations'"""


@pytest.fixture(scope="module")
def unstarted(request, tmp_path_factory):
    """A server on a copy of the database that the test module names."""
    folder = tmp_path_factory.mktemp("released")
    file = shutil.copy(Path(__file__).with_name(request.module.DATABASE), folder / "yooloo.sqlite3")
    with closing(sqlite3.connect(file)) as database:
        database.executescript(getattr(request.module, "ADDED", ""))  # what the release lacks
    return Server(folder, DATABASE_URL="", YOOLOO_SECRET_KEY=KEY)


@pytest.fixture(scope="module")
def server(unstarted, request):
    """With that data in PostgreSQL, if the run is."""
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            url = stack.enter_context(empty_database(f"test_{request.path.stem}"))
            unstarted.environment["DATABASE_URL"] = url
            with closing(sqlite3.connect(unstarted.folder / "yooloo.sqlite3")) as released:
                fill_as_the_release_did(unstarted, released)
        stack.callback(unstarted.start().stop)
        yield unstarted
    assert "Traceback" not in unstarted.log.read_text()


@contextmanager
def empty_database(name):
    with psycopg.connect(database_url(), autocommit=True) as cluster:
        cluster.execute(f"DROP DATABASE IF EXISTS {name}")
        cluster.execute(f"CREATE DATABASE {name}")
        yield f"{database_url().rpartition('/')[0]}/{name}"
        cluster.execute(f"DROP DATABASE {name} WITH (FORCE)")


def fill_as_the_release_did(server, released):
    """Its own migrations and its rows, so that every later migration meets them in PostgreSQL."""
    applied = released.execute("SELECT app, name FROM django_migrations").fetchall()
    done = server.run("shell", "--no-imports", "--command", MIGRATE.format(applied))
    assert done.returncode == 0, done.stderr
    with psycopg.connect(server.environment["DATABASE_URL"], options="-c TimeZone=UTC") as target:
        columns = target.execute(COLUMNS).fetchall()
        for table in {table for table, *_ in columns}:
            kinds = {f'"{name}"': kind for owner, name, kind, _ in columns if owner == table}
            values = [
                f"{name} || ' microseconds'" if kind == "interval" else name
                for name, kind in kinds.items()
            ]
            with target.cursor().copy(f"COPY {table} ({', '.join(kinds)}) FROM STDIN") as copy:
                for row in released.execute(f"SELECT {', '.join(values)} FROM {table}"):
                    copy.write_row(row)
        for table, name, _kind, is_counted in columns:
            if is_counted:
                sequence = f"pg_get_serial_sequence('{table}', '{name}')"
                target.execute(f"SELECT setval({sequence}, max({name})) FROM {table}")


@pytest.fixture(scope="module")
def fox(server):
    with closing(Player(server.url)) as player:
        assert player.sign_in("demo fox", "correct horse").status_code == 302
        yield player
