"""An upgrade has a way back, and happens whole, with the site's key, and under no old server."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from zipfile import ZipFile

import psycopg
import pytest
from django.core.files.locks import LOCK_SH

from tests.hosting.test_backups import refusal, succeeds
from tests.releases.conftest import KEY
from tests.server import ROOT
from yooloo_site.hosting import locks
from yooloo_site.hosting.backups import archive

pytestmark = pytest.mark.servers

RECORDED = "SELECT app, name FROM django_migrations ORDER BY id"
CARDS = "SELECT hand_id, trick, value FROM games_playedcard ORDER BY id"
LATER_RELEASE = (
    "CREATE TABLE trophies_cup (match_id bigint REFERENCES games_match (id))",
    "ALTER TABLE games_seat ADD COLUMN cups integer",
    "INSERT INTO django_migrations VALUES (999, 'trophies', '0001_initial', '2030-01-01')",
)


def ask(site, *statements):
    """The rows of the last statement."""
    url = site.environment["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(site.folder / "yooloo.sqlite3")
    with closing(database), database:
        for statement in statements:
            cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


def contents(file):
    """Every row of an SQLite file. JSON is parsed, since PostgreSQL sorts its keys."""

    def parsed(value):
        return json.loads(value) if str(value).startswith(("{", "[")) else value

    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        return {
            table: [
                {name: parsed(value) for name, value in dict(row).items()}
                for row in database.execute(f"SELECT * FROM {table} ORDER BY 1")
            ]
            for (table,) in database.execute(tables).fetchall()
        }


def serve(site, **environment):
    return site.run("serve", "--port", "0", **environment)


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    if request.param == "sqlite":
        return ""
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def site_of(new_site, tmp_path):
    def make(release, url=""):
        site, file = new_site(DATABASE_URL=url), ROOT / f"tests/releases/{release}.sqlite3"
        (site.folder / "secret_key").write_text(KEY)
        archive.pack(tmp_path / "release.zip", file, KEY)
        if url:
            succeeds(site.run("restore", tmp_path / "release.zip", "--no-upgrade"))
        else:
            for made in site.folder.glob("yooloo.sqlite3*"):
                made.unlink()
            shutil.copy(file, site.folder / "yooloo.sqlite3")
        return site

    return make


@contextmanager
def old_server(site):
    """As every release has made itself known."""
    if url := site.environment["DATABASE_URL"]:
        with psycopg.connect(url, application_name="serving-0a1b2c3d"):
            yield
    else:
        with locks.on_file(site.folder / "yooloo.sqlite3.serving-0a1b2c3d", LOCK_SH):
            yield


def test_an_upgrade_waits_for_the_old_server_and_its_backup_undoes_it_and_any_later_one(
    site_of, database_url, tmp_path
):
    site = site_of("1.1.0-in-play", database_url)
    released, cards = ask(site, RECORDED), ask(site, CARDS)
    with old_server(site):
        assert "Stop every process of the old version" in refusal(serve(site))
    assert ask(site, RECORDED) == released

    site.start().stop()
    [backup] = (site.folder / "backups").glob("*before-upgrade*")
    archive.unpack(backup, tmp_path / "saved")
    assert contents(tmp_path / "saved") == contents(ROOT / "tests/releases/1.1.0-in-play.sqlite3")
    upgraded = set(ask(site, RECORDED))
    assert upgraded > set(released)
    assert ask(site, "SELECT kept FROM hosting_backupschedule") == [(1,)]

    ask(site, *LATER_RELEASE)
    assert "A later YooLoo has upgraded this database" in refusal(serve(site))
    succeeds(site.run("restore", backup, "--replace"))
    assert (set(ask(site, RECORDED)), ask(site, CARDS)) == (upgraded, cards)
    ask(site, *LATER_RELEASE)  # nothing of it is left to be in its way

    gone_back = site.run("restore", backup, "--replace", "--no-upgrade")
    succeeds(gone_back)
    assert "Now install the earlier version" in gone_back.stdout
    assert (ask(site, RECORDED), ask(site, CARDS)) == (released, cards)


def test_an_upgrade_that_fails_late_changes_nothing_and_one_that_was_cut_off_is_named(
    site_of, database_url, tmp_path
):
    site = site_of("1.0.0", database_url)
    released, cards = ask(site, RECORDED), ask(site, CARDS)
    ask(site, "CREATE VIEW games_series AS SELECT 1 AS in_the_way")
    assert "Applying games.0002" in site.run("migrate", YOOLOO_BACKUPS="off").stdout
    assert not (site.folder / "backups").exists()
    assert ask(site, "DROP VIEW games_series", RECORDED) == released

    ask(site, "ALTER TABLE accounts_user ADD COLUMN face text")
    for done in (serve(site), site.run("backup", tmp_path / "site.zip")):
        assert "cut off between a migration and its record" in refusal(done)
    succeeds(site.run("restore", tmp_path / "release.zip", "--replace"))
    assert ask(site, CARDS) == cards
    assert set(ask(site, RECORDED)) > set(released)


def test_without_its_backup_there_is_no_upgrade(site_of):
    site = site_of("1.1.0")
    released = ask(site, RECORDED)
    (site.folder / "backups").touch()
    line = refusal(site.run("migrate"))
    assert "not upgraded, since it could not be backed up" in line
    assert "YOOLOO_BACKUPS" in line
    assert ask(site, RECORDED) == released


def test_a_new_site_has_nothing_to_back_up_and_a_restore_rebuilds_its_tables_exactly(
    new_site, postgresql, tmp_path
):
    """A restore makes tables from models, and would lose what a migration has made in SQL."""
    queries = (
        "SELECT table_name, column_name, data_type, is_nullable, column_default, is_identity "
        "FROM information_schema.columns WHERE table_schema = 'public'",
        "SELECT conrelid::regclass, pg_get_constraintdef(oid) FROM pg_constraint",
        "SELECT tablename, split_part(indexdef, ' ON ', 2) FROM pg_indexes",
        "SELECT tgname FROM pg_trigger WHERE NOT tgisinternal",
    )
    site = new_site(DATABASE_URL=postgresql.new_database())
    succeeds(site.run("migrate"))
    assert not (site.folder / "backups").exists()
    migrated = [sorted(ask(site, query)) for query in queries]
    succeeds(site.run("backup", tmp_path / "site.zip"))
    succeeds(site.run("restore", tmp_path / "site.zip"))
    assert [sorted(ask(site, query)) for query in queries] == migrated


def test_a_start_with_another_key_stops_and_says_how_to_go_on(site_of):
    site, other = site_of("1.1.0"), "another key " * 5
    # As when a variable that the earlier release never saw is passed on at last.
    assert "Unset YOOLOO_SECRET_KEY" in refusal(serve(site, YOOLOO_SECRET_KEY=other))
    succeeds(site.run("migrate"))

    ask(site, "DELETE FROM accounts_device", "DELETE FROM django_session")
    (site.folder / "secret_key").unlink()
    line = refusal(serve(site))
    assert "guests would lose their matches" in line
    assert "each backup has it, in manifest.json" in line
    with ZipFile(next((site.folder / "backups").glob("*.zip"))) as backup:
        assert KEY in backup.read("manifest.json").decode()

    succeeds(site.run("migrate", "--new-key"))
    succeeds(site.run("migrate"))
