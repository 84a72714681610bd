"""SQLite, held to the size that it has, fails just as it does on a full disk."""

from contextlib import contextmanager, suppress

import pytest
from django.db import OperationalError, connection

from tests.game import UP, everything_stored, words

CARDS = ",".join(map(str, UP))


@pytest.fixture
def table(transactional_db, new_table):
    if connection.vendor != "sqlite":
        pytest.skip("Only SQLite can be held to a size.")
    return new_table()


@contextmanager
def full_disk():
    with connection.cursor() as cursor:
        # A few cards might fit into a page that is half empty. This makes each need new pages.
        cursor.execute("CREATE TABLE ballast (weight BLOB)")
        cursor.execute(
            "CREATE TRIGGER heavy_cards AFTER INSERT ON games_playedcard WHEN NEW.trick = 7 "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(20000)); END"
        )
        cursor.execute("PRAGMA max_page_count = 1")  # it never goes below the present size
        with suppress(OperationalError):
            while True:
                cursor.execute("INSERT INTO ballast VALUES (zeroblob(4000))")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA max_page_count = 1000000")
            cursor.execute("DROP TRIGGER heavy_cards")
            cursor.execute("DROP TABLE ballast")


def test_on_a_full_disk_a_move_is_refused_clearly_and_nothing_is_damaged(table):
    table.lock(white=UP)
    table.page("blue")
    before = everything_stored()
    with full_disk():
        refusal = table.post("blue", "lock", round=1, cards=CARDS)
        assert refusal.status_code == 503
        assert "disk is full, so that was not saved" in words(refusal)
        assert table.get("blue").status_code == 200
        health = table.client("blue").get("/healthz")
        assert (health.status_code, health.text) == (503, "disk full\n")
        assert everything_stored() == before
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert table.post("blue", "lock", round=1, cards=CARDS).status_code == 200
    assert list(table.cards("blue")) == UP
