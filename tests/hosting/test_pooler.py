"""A site whose DATABASE_URL, with no options, names PgBouncer in transaction mode."""

import psycopg
import pytest

from tests.hosting.player import finish, sit_down
from tests.hosting.programs import PgBouncer
from tests.hosting.test_backups import refusal, succeeds

pytestmark = pytest.mark.servers


@pytest.fixture(scope="module")
def pgbouncer(postgresql):
    pgbouncer = PgBouncer(postgresql).start()
    yield pgbouncer
    pgbouncer.stop()


def test_a_match_goes_on_across_a_second_start_a_backup_and_a_restore(
    pgbouncer, new_site, new_player, tmp_path
):
    site = new_site(DATABASE_URL=pgbouncer.new_database()).start()
    ann, ben, cy = sit_down(new_player(site), new_player(site), new_player(site))
    site.kill()

    site.start()
    ben.lock()
    succeeds(site.run("backup", backup := tmp_path / "site.zip"))
    assert "The site is running" in refusal(site.run("restore", backup, "--replace"))
    site.stop()

    succeeds(site.run("restore", backup, "--replace"))
    site.start()
    assert "Your cards are locked" in ben.sees()
    finish(ann, ben, cy)
    assert site.log.read_text() == ""


def test_as_many_processes_as_the_pooler_has_sessions_start_at_once(pgbouncer, new_site, redis):
    shared = {"DATABASE_URL": pgbouncer.new_database(), "REDIS_URL": redis.url}
    sites = [new_site(**shared, YOOLOO_SECRET_KEY="k" * 50).launch() for _ in range(3)]
    for site in sites:
        log = site.wait_until_ready().log.read_text()
        assert [line for line in log.splitlines() if "Waiting for another" not in line] == []


def test_the_lock_that_the_first_release_left_in_the_pooler_holds_up_no_start(pgbouncer, new_site):
    url = pgbouncer.new_database()
    with psycopg.connect(url) as earlier:
        earlier.execute("SELECT pg_advisory_lock(%s)", [int.from_bytes(b"YooLoo")])
        assert new_site(DATABASE_URL=url).start().log.read_text() == ""


@pytest.mark.parametrize("option", ["", "?server_side_binding=0"])
def test_djangos_own_commands_need_no_option_and_take_one(pgbouncer, new_site, new_player, option):
    site = new_site(DATABASE_URL=pgbouncer.new_database() + option)
    succeeds(site.run("migrate"))
    succeeds(site.run("dumpdata", "contenttypes"))
    assert "Add bot" in new_player(site.start()).host().sees()
