"""A database that takes no writes, which is also what a full disk comes to."""

from contextlib import contextmanager, nullcontext

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from accounts import tokens
from tests.game import UP, client_of, text_of, words
from tests.routes.test_every_route import READS, address, club_of, league_of, outcome
from yooloo_site.hosting import disks

pytestmark = pytest.mark.django_db(transaction=True)


@contextmanager
def read_only():
    sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only" if sqlite else "SET default_transaction_read_only"
    with connection.cursor() as cursor:
        cursor.execute(f"{switch} = on")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(f"{switch} = off")


def health():
    response = Client().get("/healthz")
    return response.status_code, response.text.strip()


def test_every_page_and_download_answers_as_it_would_otherwise(new_table):
    def ask_everything(condition):
        # Without those that count a guess at a code, which must never go uncounted.
        for name in sorted(READS.keys() - {"health", "device_link", "reset_link"}):
            with condition():  # anew for each, since a download may end with a new connection
                response = browser.get(address(name, game))
                text_of(response)  # a download is written as it is read
            yield name, outcome(response)

    game = new_table(rounds=1).play_out()
    club_of(game)
    league_of(game)
    browser = client_of(game.users["blue"])
    without_writing = dict(ask_everything(read_only))
    assert without_writing == dict(ask_everything(nullcontext))
    assert {without_writing[name] for name in ("club", "history_csv", "review")} == {200}


def test_a_move_is_refused_with_the_cause_and_healthz_names_it_until_it_is_over(table, clock):
    table.page("blue")
    with read_only():
        refusal = table.post("blue", "lock", round=1, cards=",".join(map(str, UP)))
    assert refusal.status_code == 503
    assert "database is read-only, so that was not saved" in words(refusal)
    assert health() == (503, "database read-only")
    clock.jump(seconds=11)
    assert health() == (200, "ok")


def test_a_page_that_must_store_its_session_names_the_cause(table):
    user = table.users["white"]
    user.email, user.email_confirmed = "wanda@example.org", True
    user.save()
    browser, uid = client_of(user), urlsafe_base64_encode(force_bytes(user.pk))
    link = reverse("password_reset_confirm", args=[uid, tokens.resetting.make_token(user)])
    with read_only():
        response = browser.get(link)
    assert (response.status_code, "database is read-only" in words(response)) == (503, True)


def test_healthz_warns_before_the_disk_is_full(monkeypatch):
    monkeypatch.setattr(disks, "of", lambda folder: disks.Disk(free=50 * 2**20, total=2**34))
    assert health() == (200, "degraded: disk nearly full")
