"""An upgrade has a way back, and happens whole, with the site's key, and under no old server."""

import json
import shutil
import sqlite3
from contextlib import closing, contextmanager
from zipfile import ZipFile

import psycopg
import pytest
from django.core.files.locks import LOCK_SH

from tests.hosting.sites import SERVE, ask, refusal, succeeds
from tests.releases.conftest import KEY
from tests.server import ROOT
from yooloo_site.hosting import locks
from yooloo_site.hosting.backups import archive

pytestmark = pytest.mark.servers

RECORDED = "SELECT app, name FROM django_migrations ORDER BY id"
CARDS = "SELECT hand_id, trick, value FROM games_playedcard ORDER BY id"
# Where no release's own migrations are the point: 1.2.0, before two small apps had their tables.
BEHIND = "behind"
TWO_MIGRATIONS_UNDONE = """
    DROP TABLE desk_alarm; DROP TABLE desk_certificate; DROP TABLE desk_sighting;
    DROP TABLE hosting_backupschedule; DROP TABLE hosting_keyfingerprint;
    DELETE FROM django_migrations WHERE app IN ('desk', 'hosting');
"""
LATER_RELEASE = (
    "CREATE TABLE trophies_cup (match_id bigint REFERENCES games_match (id))",
    "ALTER TABLE games_seat ADD COLUMN cups integer",
    "INSERT INTO django_migrations VALUES (999, 'trophies', '0001_initial', '2030-01-01')",
)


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


def write_database(release, file):
    shutil.copy(ROOT / f"tests/releases/{'1.2.0' if release == BEHIND else release}.sqlite3", file)
    if release == BEHIND:
        with closing(sqlite3.connect(file)) as database:
            database.executescript(TWO_MIGRATIONS_UNDONE)
    return file


@pytest.fixture
def site_of(new_site, call, tmp_path, request):
    """A site as that release left it. Its database is also in release.sqlite3 and release.zip."""

    def make(release, backend="sqlite"):
        file = write_database(release, tmp_path / "release.sqlite3")
        archive.pack(tmp_path / "release.zip", file, KEY)
        if backend == "postgresql":
            site = new_site(DATABASE_URL=request.getfixturevalue("postgresql").new_database())
            succeeds(call(site, "restore", tmp_path / "release.zip", "--no-upgrade"))
        else:
            site = new_site()
            for made in site.folder.glob("yooloo.sqlite3*"):
                made.unlink()
            shutil.copy(file, site.folder / "yooloo.sqlite3")
            (site.folder / "secret_key").write_text(KEY)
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


@pytest.mark.parametrize(
    ("release", "backend"), [(BEHIND, "sqlite"), ("1.1.0-in-play", "postgresql")]
)
def test_an_upgrade_waits_for_the_old_server_and_its_backup_undoes_it_and_any_later_one(
    site_of, release, backend, tmp_path, call
):
    site = site_of(release, backend)
    released, cards = ask(site, RECORDED), ask(site, CARDS)
    with old_server(site):
        assert "Stop every process of the old version" in refusal(call(site, *SERVE))
    assert ask(site, RECORDED) == released

    succeeds(call(site, *SERVE))
    [backup] = (site.folder / "backups").glob("*before-upgrade*")
    archive.unpack(backup, tmp_path / "saved")
    assert contents(tmp_path / "saved") == contents(tmp_path / "release.sqlite3")
    upgraded = set(ask(site, RECORDED))
    assert upgraded > set(released)
    assert ask(site, "SELECT kept FROM hosting_backupschedule") == [(1,)]

    ask(site, *LATER_RELEASE)
    assert "A later YooLoo has upgraded this database" in refusal(call(site, *SERVE))
    succeeds(call(site, "restore", backup, "--replace"))
    assert (set(ask(site, RECORDED)), ask(site, CARDS)) == (upgraded, cards)
    ask(site, *LATER_RELEASE)  # nothing of it is left to be in its way

    gone_back = call(site, "restore", backup, "--replace", "--no-upgrade")
    succeeds(gone_back)
    assert "Now install the earlier version" in gone_back.stdout
    assert (ask(site, RECORDED), ask(site, CARDS)) == (released, cards)


@pytest.mark.parametrize("backend", ["sqlite", "postgresql"])
def test_an_upgrade_that_fails_late_changes_nothing(site_of, backend, call):
    site = site_of(BEHIND, backend)
    released = ask(site, RECORDED)
    ask(site, "CREATE VIEW hosting_keyfingerprint AS SELECT 1 AS in_the_way")
    failed = call(site, "migrate", YOOLOO_BACKUPS="off")
    assert (failed.returncode, "Applying desk.0001_initial... OK" in failed.stdout) == (1, True)
    assert not (site.folder / "backups").exists()
    assert ask(site, "DROP VIEW hosting_keyfingerprint", RECORDED) == released
    succeeds(call(site, "migrate"))  # no table of the first try is in its way


@pytest.mark.parametrize("backend", ["sqlite", "postgresql"])
def test_an_upgrade_that_was_cut_off_is_named_and_its_backup_restores(
    site_of, backend, tmp_path, call
):
    site = site_of("1.0.0", backend)
    released, cards = ask(site, RECORDED), ask(site, CARDS)
    ask(site, "ALTER TABLE accounts_user ADD COLUMN face text")
    for done in (call(site, *SERVE), call(site, "backup", tmp_path / "site.zip")):
        assert "cut off between a migration and its record" in refusal(done)
    succeeds(call(site, "restore", tmp_path / "release.zip", "--replace", "--no-upgrade"))
    assert (ask(site, RECORDED), ask(site, CARDS)) == (released, cards)
    succeeds(call(site, "backup", tmp_path / "site.zip"))


def test_a_backup_of_the_first_release_is_upgraded_as_it_is_restored(
    site_of, new_site, tmp_path, call
):
    old, new = site_of("1.0.0"), new_site()
    current = set(ask(new, RECORDED))
    succeeds(call(new, "restore", tmp_path / "release.zip"))
    assert ask(new, CARDS) == ask(old, CARDS)
    assert set(ask(new, RECORDED)) >= current


def test_without_its_backup_there_is_no_upgrade(site_of, call):
    site = site_of(BEHIND)
    released = ask(site, RECORDED)
    (site.folder / "backups").touch()
    line = refusal(call(site, "migrate"))
    assert "not upgraded, since it could not be backed up" in line
    assert "YOOLOO_BACKUPS" in line
    assert ask(site, RECORDED) == released


def test_a_start_with_another_key_stops_and_says_how_to_go_on(site_of, call):
    site, other = site_of(BEHIND), "another key " * 5
    # As when a variable that the earlier release never saw is passed on at last.
    assert "Unset YOOLOO_SECRET_KEY" in refusal(call(site, *SERVE, YOOLOO_SECRET_KEY=other))
    succeeds(call(site, "migrate"))

    ask(site, "DELETE FROM accounts_device", "DELETE FROM django_session")
    (site.folder / "secret_key").unlink()
    line = refusal(call(site, *SERVE))
    assert "guests would lose their matches" in line
    assert "each backup has it, in manifest.json" in line
    with ZipFile(next((site.folder / "backups").glob("*.zip"))) as backup:
        assert KEY in backup.read("manifest.json").decode()

    succeeds(call(site, "migrate", "--new-key"))
    succeeds(call(site, "migrate"))
