"""A site whose DATABASE_URL, with no options, names PgBouncer in transaction mode."""

from contextlib import ExitStack

import psycopg
import pytest

from tests.hosting.player import finish, sit_down
from tests.hosting.sites import SERVE, refusal, succeeds

pytestmark = pytest.mark.servers


@pytest.fixture
def url(pgbouncer, migrated_postgresql):
    return pgbouncer.in_front_of(migrated_postgresql())


def test_a_match_goes_on_across_a_backup_a_kill_a_restore_and_a_second_start(
    url, new_site, new_player, call, tmp_path
):
    site = new_site(DATABASE_URL=url).start()
    ann, ben, cy = sit_down(new_player(site), new_player(site), new_player(site))
    ben.lock()
    succeeds(call(site, "backup", backup := tmp_path / "site.zip"))
    assert "The site is running" in refusal(call(site, "restore", backup, "--replace"))
    site.kill()

    succeeds(call(site, "restore", backup, "--replace"))
    site.start()
    assert "Your cards are locked" in ben.sees()
    finish(ann, ben, cy)
    assert site.log.read_text() == ""


@pytest.fixture
def start(url, new_site, call, monkeypatch):
    monkeypatch.setattr("yooloo_site.hosting.processes.WATCH", 0)  # there is no server to wait for
    return lambda: call(new_site(DATABASE_URL=url), *SERVE)


def test_sessions_that_keep_the_name_of_a_server_that_has_gone_count_as_none(url, pgbouncer, start):
    with ExitStack() as at_once:
        for _ in range(pgbouncer.SESSIONS):
            gone = at_once.enter_context(psycopg.connect(url, application_name="serving-0a1b2c3d"))
            gone.execute("SELECT 1")
    succeeds(start())


def test_the_lock_that_the_first_release_left_in_the_pooler_holds_up_no_start(url, start):
    with psycopg.connect(url) as earlier:
        earlier.execute("SELECT pg_advisory_lock(%s)", [int.from_bytes(b"YooLoo")])
        succeeds(start())


@pytest.mark.parametrize("option", ["", "?server_side_binding=0"])
def test_djangos_own_commands_need_no_option_and_take_one(url, new_site, call, option):
    site = new_site(DATABASE_URL=url + option)
    succeeds(call(site, "migrate"))
    succeeds(
        call(site, "createsuperuser", "--no-input", "--username=Olga", "--email=o@example.org")
    )
    succeeds(dumped := call(site, "dumpdata", "accounts.user"))
    assert "Olga" in dumped.stdout
