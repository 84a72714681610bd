import runpy

import pytest
from django.core.management import call_command
from django.test import Client

from tests.accounts.signing_in import PASSWORD, sign_in, sign_up
from tests.game import words
from tests.server import ROOT

MATCH = {"name": "Eve", "rounds": 1, "pace": 0}


@pytest.fixture
def private(db, settings, monkeypatch):
    monkeypatch.setenv("YOOLOO_SIGN_UP", "off")
    monkeypatch.setenv("YOOLOO_GUEST_HOSTING", "off")
    read = runpy.run_path(ROOT / "yooloo_site/settings.py")
    settings.OPEN_SIGN_UP, settings.GUEST_HOSTING = read["OPEN_SIGN_UP"], read["GUEST_HOSTING"]


def test_on_a_private_site_only_members_host_and_only_the_owner_makes_members(private, monkeypatch):
    stranger, owner, friend = Client(), Client(), Client()
    assert sign_up(stranger, "Eve").status_code == 403
    for path in ("/new/", "/play/"):
        assert stranger.post(path, MATCH).url.startswith("/accounts/login/")

    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--no-input", "--username=Olga", "--email=o@example.org")
    sign_in(owner, "Olga", next="/admin/")
    account = {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}
    owner.post("/admin/accounts/user/add/", account)
    assert sign_in(friend, "ann").status_code == 302

    table = friend.post("/new/", {"rounds": 1, "pace": 0}).url
    stranger.post(f"{table}join/", {"name": "Eve"})
    assert "Eve" in words(friend.get(table))
