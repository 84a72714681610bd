"""What the site's own log handler writes when things go wrong."""

import io
import logging

import pytest
from django.db import IntegrityError, transaction
from django.test import Client
from django.urls import reverse

from accounts.urls import urlpatterns
from games.models import Hand, PlayedCard
from tests.game import DOWN

WITH_A_TOKEN = [route for route in urlpatterns if "token" in route.pattern.converters]


@pytest.fixture
def log():
    handler = next(each for each in logging.getLogger().handlers if each.name == "console")
    before = handler.setStream(written := io.StringIO())
    yield written
    handler.setStream(before)


def test_a_database_error_is_logged_without_the_row(table, log):
    try:
        with transaction.atomic():
            PlayedCard.objects.create(hand=Hand.objects.first(), trick=1, value=int("77" * 2))
    except IntegrityError as error:
        logging.getLogger("games").exception("It failed: %s", error)
    assert "IntegrityError" in log.getvalue()
    assert "test_logs.py" in log.getvalue()
    assert "7777" not in log.getvalue()
    assert "a_real_card" not in log.getvalue()


def test_a_crash_in_a_move_is_logged_without_the_hand(table, log, monkeypatch):
    def crash(code, user, move):
        raise RuntimeError("outer") from ValueError(move)

    monkeypatch.setattr("games.table.actions.play.lock", crash)
    table.client("red").raise_request_exception = False
    assert table.post("red", "lock", round=1, cards=str(DOWN)[1:-1]).status_code == 500
    assert f"Internal Server Error: {table.url}lock/" in log.getvalue()
    assert "ValueError" in log.getvalue()
    assert "10, 9, 8" not in log.getvalue()


def test_a_fault_of_the_machine_keeps_its_message(log, tmp_path):
    try:
        (tmp_path / "missing").read_text()
    except OSError:
        logging.getLogger("games").exception("It failed")
    assert "No such file or directory" in log.getvalue()


@pytest.mark.parametrize("route", WITH_A_TOKEN, ids=lambda route: route.name)
def test_a_crash_on_a_link_from_a_mail_is_logged_without_its_token(db, log, monkeypatch, route):
    monkeypatch.setattr(route, "callback", lambda *args, **kwargs: 1 / 0)
    path = reverse(route.name, kwargs=dict.fromkeys(route.pattern.converters, "s3cret"))
    assert Client(raise_request_exception=False).get(path).status_code == 500
    assert "Internal Server Error: /accounts/" in log.getvalue()
    assert "s3cret" not in log.getvalue()
