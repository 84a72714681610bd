"""Names that look the same are the same."""

import pytest
from django.test import Client

from accounts.models import User
from tests.accounts.signing_in import PASSWORD, sign_in, sign_up, who, with_password
from tests.game import client_of, member, words

pytestmark = pytest.mark.django_db

CYRILLIC_A, GREEK_O = "\u0430", "\u03bf"


def can_register(name):
    return sign_up(Client(), name).status_code == 302


@pytest.mark.parametrize(
    ("taken", "double"),
    [
        ("Sam", "Sam\u034f"),
        ("Sam", "Sam\ufe00"),
        ("Sam", "Sam\U000e0100"),
        ("Sam", f"S{CYRILLIC_A}m"),
        ("Sam", f"s{CYRILLIC_A}m"),
        ("Lara", f"Lar{CYRILLIC_A}"),
        ("Tom", f"\u0422{GREEK_O}m"),
        ("Max", "\u041c\u0430\u0445"),
        ("Bill", "BiII"),
        ("Ian", "lan"),
        ("O'Neil", "O\u02bcNeil"),
    ],
)
def test_a_name_that_looks_like_a_members_is_refused(taken, double):
    member(taken)
    assert not can_register(double)


@pytest.mark.parametrize("name", ["\ufffc", "Former player", "FORMER PLAYER", "F\u043ermer player"])
def test_nobody_is_called_nothing_or_what_the_site_calls_the_deleted(name):
    assert not can_register(name)


def test_real_names_are_accepted_and_kept_apart():
    names = ["Ian", "Lan", "Ali", "All", "Lila", "Lili", "Zoe", "Zoë", "Soren", "Søren", "Clara"]
    names += ["Dara", "田中", "田申", "🦊", "🐺", "ジョン・スミス", "Gal·la", "ג\u05f3ורג\u05f3"]
    assert [name for name in names if not can_register(name)] == []


def test_a_change_of_case_is_no_way_to_a_double():
    member("Bill")
    browser = client_of(member("Biii"))
    assert "looks just like" in words(browser.post("/accounts/", {"username": "BiII"}))


def test_a_change_of_case_is_allowed_and_the_new_look_is_guarded():
    browser = client_of(with_password(member("ian")))
    browser.post("/accounts/", {"username": "Ian", "password": PASSWORD})
    assert who(browser).name == "Ian"
    assert not can_register("lan")


def test_a_name_is_free_again_once_its_member_has_gone():
    member("Sam").anonymise()
    assert can_register(f"S{CYRILLIC_A}m")
    assert not can_register("Sam")


def test_a_double_from_an_earlier_release_signs_in_and_saves_its_settings(client):
    double = f"S{CYRILLIC_A}m"
    assert can_register(double)
    User.objects.update(username_skeleton=None)
    member("Sam")
    sign_in(client, double)
    assert "Saved." in words(client.post("/accounts/", {"username": double}, follow=True))
    assert who(client).name == double
