import html
import re

import pytest
from django.test import Client

from accounts.models import SiteText
from tests.game import words

IMPRINT = "/desk/words/imprint/en/"


@pytest.fixture
def send(owner, django_capture_on_commit_callbacks):
    def send(path, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return owner.post(path, fields, follow=True)

    return send


def typed(page):
    return html.unescape(re.search(r"(?s)<textarea[^>]*>\n(.*)</textarea>", page.text)[1])


def test_the_owner_names_the_site_and_can_take_that_back(send):
    send("/desk/words/", name="  Card   Room ")
    assert "<title>Card Room</title>" in Client().get("/").text
    send("/desk/words/", name="")
    assert "<title>YooLoo</title>" in Client().get("/").text


@pytest.mark.parametrize(
    ("name", "cause"),
    [("x" * 31, "31 characters, and there is room for 30"), ("A\nBcc: b", "line breaks")],
)
def test_a_name_that_will_not_do_is_refused_with_the_cause_and_stays_typed(send, name, cause):
    page = send("/desk/words/", name=name)
    assert cause in words(page)
    assert f'value="{name}"' in page.text
    assert not SiteText.objects.exists()


def test_a_preview_shows_the_text_and_publishes_nothing(send):
    page = send(IMPRINT, text="# Olga")
    assert "<h2>Olga</h2>" in page.text
    assert typed(page) == "# Olga"
    assert not SiteText.objects.exists()


def test_a_text_is_saved_for_its_language_and_removed_by_emptying_it(send, owner):
    assert typed(send(IMPRINT, text="Olga\r\nLeeds", save="")) == "Olga\nLeeds"
    assert "Olga Leeds" in words(Client().get("/imprint/"))
    assert typed(owner.get("/desk/words/imprint/de/")) == ""
    assert "Imprint English ✓ Privacy Not written yet" in words(owner.get("/desk/words/"))
    assert "The text is removed." in words(send(IMPRINT, text=" ", save=""))
    assert Client().get("/imprint/").status_code == 404


def test_a_text_that_is_too_long_stays_whole_in_its_field_and_the_old_one_stays_up(send):
    notice = "/desk/words/notice/en/"
    send(notice, text="Hello", save="")
    page = send(notice, text="a" * 1001, save="")
    assert "That is 1001 characters, and there is room for 1000." in words(page)
    assert typed(page) == "a" * 1001
    assert SiteText.objects.get().text == "Hello"


def test_the_privacy_notice_starts_from_the_list_in_the_language_being_written(owner):
    assert "Was diese Seite speichert" in words(owner.get("/desk/words/privacy/de/"))


@pytest.mark.parametrize("path", ["name/en", "imprint/fr", "terms/en"])
def test_there_are_no_other_texts(send, path):
    assert send(f"/desk/words/{path}/", text="x", save="").status_code == 404
