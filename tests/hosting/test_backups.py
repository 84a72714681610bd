"""`yooloo backup` and `yooloo restore`, on real sites."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import psycopg
import pytest
from django.core.management import CommandError

from accounts.notifications import push
from tests.hosting.player import Player, finish, sit_down
from tests.hosting.sites import refusal, succeeds
from yooloo_site.hosting.backups.archive import unpack

pytestmark = pytest.mark.servers


def rows(site):
    with closing(sqlite3.connect(site.folder / "yooloo.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        tables = ("accounts_user", "games_match", "games_round", "games_hand", "games_playedcard")
        return [[*map(dict, database.execute(f"SELECT * FROM {table}"))] for table in tables]


def push_key(player):
    return re.search(r'data-key="([\w-]{87})"', player.http.get("/accounts/").text)[1]


@pytest.fixture(scope="module")
def original(new_shared_site):
    """A running site, on which Ann has locked her hand and two guests have not."""
    site = new_shared_site().start()
    site.players = sit_down(Player(site.url).sign_up("Ann"), Player(site.url), Player(site.url))
    site.players[0].lock()
    yield site
    for player in site.players:
        player.close()


@pytest.fixture(scope="module")
def backup(original, tmp_path_factory):
    file = tmp_path_factory.mktemp("backups") / "site.zip"
    succeeds(original.run("backup", file))
    return file


@pytest.fixture
def altered(backup, tmp_path):
    def alter(statement="", **manifest):
        with ZipFile(backup) as source, ZipFile(tmp_path / "altered.zip", "w") as target:
            manifest = json.loads(source.read("manifest.json")) | manifest
            target.writestr("manifest.json", json.dumps(manifest))
            with closing(sqlite3.connect(path := source.extract("site.sqlite3", tmp_path))) as copy:
                copy.executescript(statement)
            target.write(path, "site.sqlite3")
        return tmp_path / "altered.zip"

    return alter


def test_a_site_moves_to_postgresql_and_back_in_the_middle_of_a_match(
    original, backup, new_site, new_player, postgresql, tmp_path, call
):
    large = new_site(DATABASE_URL=postgresql.new_database())
    succeeds(large.run("restore", backup))
    large.start()
    assert "The site is running" in refusal(call(large, "restore", backup, "--replace"))
    # A move that is under way as the backup is taken neither holds it up nor gets into it.
    with psycopg.connect(large.environment["DATABASE_URL"]) as under_way:
        under_way.execute("DELETE FROM games_playedcard")
        succeeds(call(large, "backup", tmp_path / "again.zip"))
        under_way.rollback()
    small = new_site()
    succeeds(call(small, "restore", tmp_path / "again.zip"))
    assert rows(small)[2:] == rows(original)[2:]
    assert rows(small)[0] == rows(original)[0]

    # Passwords, sessions and guests' cookies all hold, and new rows find free numbers.
    assert new_player(large).sign_in("Ann").status_code == 302
    signed_with = push_key(original.players[0])
    ann, ben, cy = (player.go_to(large) for player in original.players)
    assert push_key(ann) == signed_with != push.public_key()  # the tests have another secret key
    del cy.http.cookies[next(name for name in cy.http.cookies if name.startswith("sessionid"))]
    finish(cy, ben, ann)
    assert "Add bot" in new_player(large).host().sees()


def test_a_backup_is_for_its_owners_eyes_and_is_not_overwritten(original, backup, call):
    assert backup.stat().st_mode & 0o077 == 0
    assert list(backup.parent.iterdir()) == [backup]
    assert "add --replace" in refusal(call(original, "backup", backup))


def test_a_folder_without_a_site_is_not_backed_up(new_site, tmp_path, call):
    assert "There is no site" in refusal(call(new_site(tmp_path), "backup", tmp_path / "site.zip"))


def test_a_site_with_players_is_replaced_only_when_asked_and_can_be_brought_back(
    backup, altered, new_site, call
):
    site = new_site()
    succeeds(call(site, "restore", altered("DELETE FROM games_playedcard")))
    assert "Add --replace" in refusal(call(site, "restore", backup))
    assert rows(site)[-1] == []
    done = call(site, "restore", backup, "--replace", YOOLOO_SECRET_KEY="another")
    assert "YOOLOO_SECRET_KEY is not the backup's key" in done.stderr
    assert len(rows(site)[-1]) == 10

    [discarded] = (site.folder / "backups").glob("*-before-restore.zip")
    assert str(discarded) in done.stdout
    succeeds(call(site, "restore", discarded, "--replace"))
    assert rows(site)[-1] == []


def test_a_restore_takes_no_tables_that_are_someone_elses(
    backup, new_site, postgresql, tmp_path, call
):
    site = new_site(DATABASE_URL=postgresql.new_database())
    with psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database:
        database.execute("CREATE TABLE daily_sales AS SELECT 1 AS euros")
        succeeds(call(site, "restore", backup))
        assert database.execute("SELECT euros FROM daily_sales").fetchall() == [(1,)]

    # As when DATABASE_URL is left over from another Django project.
    site = new_site(tmp_path)
    with closing(sqlite3.connect(tmp_path / "yooloo.sqlite3", isolation_level=None)) as database:
        database.execute("CREATE TABLE shop_order AS SELECT 1 AS euros")
        assert "such as shop_order. Check DATABASE_URL" in refusal(call(site, "restore", backup))
        assert database.execute("SELECT euros FROM shop_order").fetchall() == [(1,)]


def test_trying_one_backup_after_another_pushes_none_of_them_out(altered, new_site, call):
    """A site's own backup holds the schedule of the moment at which it was due."""
    due = "UPDATE hosting_backupschedule SET due_at = '2020-01-01', is_asked_for = true"
    site = new_site()
    succeeds(call(site, "restore", altered(due)))
    with closing(sqlite3.connect(site.folder / "yooloo.sqlite3")) as database:
        query = "SELECT due_at > datetime(), is_asked_for FROM hosting_backupschedule"
        assert database.execute(query).fetchall() == [(True, False)]


def test_a_damaged_database_is_replaced_when_asked(original, backup, new_site, call):
    site = new_site()
    (site.folder / "yooloo.sqlite3").write_text("This is no database. " * 100)
    assert "Add --replace" in refusal(call(site, "restore", backup))
    succeeds(call(site, "restore", backup, "--replace"))
    assert rows(site)[2:] == rows(original)[2:]


def test_a_backup_that_was_zipped_again_with_its_folder_is_restored(
    original, backup, new_site, tmp_path, call
):
    shutil.unpack_archive(backup, tmp_path / "Monday")
    again = shutil.make_archive(tmp_path / "again", "zip", tmp_path, "Monday")
    with ZipFile(again, "a") as archive:
        archive.writestr("__MACOSX/Monday/._manifest.json", "what the Finder adds")
    done = call((site := new_site()), "restore", again)
    assert (done.returncode, "zipped again with its folder" in done.stderr) == (0, True)
    assert rows(site)[2:] == rows(original)[2:]


def test_one_of_the_sites_own_backups_is_found_by_its_name(backup, new_site, call):
    site = new_site()
    own = site.folder / "backups"
    assert f"own backups are in {own}" in refusal(call(site, "restore", "monday.zip"))
    own.mkdir(exist_ok=True)
    shutil.copy(backup, own / "monday.zip")
    succeeds(call(site, "restore", "monday.zip"))


def test_a_backup_in_the_wrong_wrapping_is_refused_with_the_cause(backup, new_site, tmp_path, call):
    site, folder = new_site(), tmp_path / "unzipped"
    shutil.unpack_archive(backup, folder)

    def cause(file):
        with pytest.raises(CommandError) as refused:
            unpack(file, tmp_path / "database")
        return str(refused.value)

    def zip_of(*names):
        with ZipFile(tmp_path / "wrapped.zip", "w") as archive:
            for name in names:
                archive.writestr(name, "")
        return cause(tmp_path / "wrapped.zip")

    assert "That is a folder" in refusal(call(site, "restore", folder))
    assert "bare SQLite database" in cause(folder / "site.sqlite3")
    assert "holds another zip" in zip_of("site.zip")
    assert "several backups" in zip_of("monday/manifest.json", "tuesday/manifest.json")
    assert "has no site.sqlite3" in zip_of("manifest.json")


def test_a_bad_file_changes_nothing(backup, altered, new_site, tmp_path, call):
    site, whole = new_site(), backup.read_bytes()
    succeeds(call(site, "restore", backup))
    before = rows(site), (site.folder / "secret_key").read_text()

    def cause(file):
        return refusal(call(site, "restore", file, "--replace"))

    middle = len(whole) // 2
    for damaged in (whole[:middle], whole[:middle] + b"????" + whole[middle + 4 :]):
        (tmp_path / "bad.zip").write_bytes(damaged)
        assert "is damaged" in cause(tmp_path / "bad.zip")
    assert "is damaged" in cause(altered("DELETE FROM games_seat", secret_key="another"))
    assert "from a later YooLoo" in cause(altered(format=2))
    later = "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '2030-01-01')"
    assert "from a later YooLoo" in cause(altered(later))
    assert (rows(site), (site.folder / "secret_key").read_text()) == before
