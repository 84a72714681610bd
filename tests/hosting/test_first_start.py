"""From nothing to a running site, with several processes at once."""

import pytest

from tests.hosting.sites import ask, succeeds

pytestmark = pytest.mark.servers

KEY = "k" * 50
SCHEMA = (
    "SELECT table_name, column_name, data_type, is_nullable, column_default, is_identity "
    "FROM information_schema.columns WHERE table_schema = 'public'",
    "SELECT conrelid::regclass, pg_get_constraintdef(oid) FROM pg_constraint",
    "SELECT tablename, split_part(indexdef, ' ON ', 2) FROM pg_indexes",
    "SELECT tgname FROM pg_trigger WHERE NOT tgisinternal",
)


def test_two_processes_set_up_one_empty_folder_in_turn_and_the_second_warns(
    new_site, new_player, tmp_path
):
    one, other = [new_site(tmp_path).launch() for _ in range(2)]
    for server in (one, other):
        server.wait_until_ready()
    [warning] = one.log.read_text().splitlines()
    assert "Give every process the same REDIS_URL" in warning
    # Each has the whole schema, the static files, and the key that the other signs with.
    assert "Ann" in new_player(one).sign_up("Ann").go_to(other).sees("/accounts/")
    assert list(tmp_path.glob("static/games/img/preview.*.png"))


@pytest.fixture(scope="module")
def founders(postgresql, pgbouncer, redis, new_shared_site):
    """The processes that have set up an empty PostgreSQL. They have stopped since."""
    url = pgbouncer.in_front_of(postgresql.new_database())
    shared = {"DATABASE_URL": url, "REDIS_URL": redis.url, "YOOLOO_SECRET_KEY": KEY}
    sites = [new_shared_site(**shared).launch() for _ in range(pgbouncer.SESSIONS)]
    for site in sites:
        site.wait_until_ready()
    for site in sites:
        site.kill()
    return sites


def test_as_many_processes_as_a_pooler_has_sessions_start_at_once(founders):
    said = [line for site in founders for line in site.log.read_text().splitlines()]
    assert [line for line in said if "Waiting for another process" not in line] == []


def test_a_new_site_has_nothing_to_back_up(founders):
    assert not any((site.folder / "backups").exists() for site in founders)


def test_a_restore_rebuilds_the_tables_exactly_as_the_migrations_made_them(
    founders, postgresql, new_site, call, tmp_path
):
    """A restore makes tables from models, and would lose what a migration has made in SQL."""
    migrated, restored = founders[0], new_site(DATABASE_URL=postgresql.new_database())
    succeeds(call(migrated, "backup", tmp_path / "site.zip"))
    succeeds(call(restored, "restore", tmp_path / "site.zip"))
    for query in SCHEMA:
        assert sorted(ask(restored, query)) == sorted(ask(migrated, query))
