"""A form is sent again: after a second tap, a reload, or a lost answer."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Event

import pytest
from django.db import OperationalError, connection
from django.test import Client

from accounts import codes
from accounts.models import Code, SentForm, User
from games.clubs.actions import members
from games.clubs.models import Club
from games.table import sweeper
from tests.accounts.signing_in import PASSWORD, who, with_password
from tests.accounts.test_devices import NEW_PASSWORD, code_in
from tests.game import client_of, member, words
from yooloo_site import repeats

pytestmark = pytest.mark.usefixtures("db")

RECOVERY, NEW_CLUB = "/accounts/recovery-code/", "/clubs/new/"
SENT_BEFORE = "That was sent before"


class Page:
    """A form as it lies in a browser, with its hidden fields."""

    def __init__(self, path, user=None, browser=None, **typed):
        self.path, self.browser = path, browser or client_of(user)
        self.browser.handler.enforce_csrf_checks = True
        form = re.search(r"(?s)<main.*?</form>", self.browser.get(path).text)[0]
        self.fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form)) | typed

    def send(self, **changed):
        return self.browser.post(self.path, self.fields | changed)

    def send_and_lose_the_answer(self):
        elsewhere = Client(enforce_csrf_checks=True)
        elsewhere.cookies = deepcopy(self.browser.cookies)
        return elsewhere.post(self.path, self.fields)


@pytest.fixture
def ann():
    return with_password(member("Ann"))


FORMS = {
    "Your account is ready.": lambda ann: Page(
        "/accounts/signup/", username="Kim", password=PASSWORD
    ),
    "You are signed in as Ann.": lambda ann: Page(
        "/accounts/code/", code=codes.issue(ann, Code.Kind.DEVICE)
    ),
    "Your password is changed, and you are signed in.": lambda ann: Page(
        "/accounts/recover/", code=codes.issue(ann, Code.Kind.RECOVERY), **NEW_PASSWORD
    ),
    "Your password is changed. Other devices": lambda ann: Page(
        "/accounts/password/", ann, old_password=PASSWORD, **NEW_PASSWORD
    ),
    "Your account is deleted.": lambda ann: Page("/accounts/delete/", ann, password=PASSWORD),
    "Fridays": lambda ann: Page(NEW_CLUB, name="Sam", club="Fridays"),
}


@pytest.mark.parametrize("first_try", [Page.send, Page.send_and_lose_the_answer])
@pytest.mark.parametrize("success", FORMS)
def test_a_second_tap_reports_success_whether_or_not_the_first_cookies_arrived(
    ann, success, first_try
):
    page = FORMS[success](ann)
    first_try(page)
    made = User.objects.count(), Club.objects.count()
    assert success in words(page.browser.get(page.send()["Location"]))
    assert who(page.browser).is_authenticated != ("deleted" in success)
    assert (User.objects.count(), Club.objects.count()) == made


def test_other_words_or_a_new_page_make_another_club(ann):
    page = Page(NEW_CLUB, ann, club="Fridays")
    page.send()
    page.send(club="Mondays")
    Page(NEW_CLUB, browser=page.browser, club="Fridays").send()
    assert sorted(club.name for club in Club.objects.all()) == ["Fridays", "Fridays", "Mondays"]


@pytest.mark.parametrize("path", [RECOVERY, "/accounts/devices/new/"])
def test_reloading_a_code_shows_it_again_and_never_replaces_it(ann, clock, path):
    page = Page(path, ann, password=PASSWORD)
    code, digest = code_in(page.send()), ann.codes.get().digest
    clock.jump(minutes=59)
    assert code_in(page.send()) == code
    clock.jump(minutes=2)
    assert SENT_BEFORE in words(page.send())
    assert ann.codes.get().digest == digest
    sweeper.clean_up()
    late = page.send()
    assert "no new code was made" in words(late)
    assert not ann.codes.exclude(digest=digest).exists()
    shown_at = re.search(r'name="shown_at" value="([^"]+)"', late.text)[1]
    assert code_in(page.send(shown_at=shown_at)) != code


def test_the_database_holds_no_readable_answer(ann):
    page = Page(RECOVERY, ann, password=PASSWORD)
    code = code_in(page.send())
    stored = SentForm.objects.get()
    assert code not in stored.answer + stored.digest
    for guess in (stored.digest, ""):
        assert repeats.Form(guess).replay(stored, page.browser.get("/").wsgi_request) is None


def test_a_code_is_not_shown_again_after_signing_out(ann):
    page = Page(RECOVERY, ann, password=PASSWORD)
    code = code_in(page.send())
    page.browser.post("/accounts/logout/", page.fields)
    assert code not in page.send().text


def test_a_sign_in_is_not_repeated_to_another_browser(ann):
    page = Page("/accounts/login/", username="Ann", password=PASSWORD)
    page.send()
    other = Page("/accounts/login/").browser
    assert SENT_BEFORE in words(other.post(page.path, page.fields))
    assert not who(other).is_authenticated


def test_a_form_that_met_a_fault_can_be_sent_again(ann, monkeypatch):
    def fail(*arguments):
        raise OperationalError("database is locked")

    page = Page(NEW_CLUB, ann, club="Fridays")
    with monkeypatch.context() as patch:
        patch.setattr(members, "create", fail)
        assert page.send().status_code == 503
    assert page.send()["Location"] == Club.objects.get().get_absolute_url()


def test_a_form_whose_server_died_before_answering_is_not_carried_out_again(ann, clock):
    page = Page(NEW_CLUB, ann, club="Fridays")
    page.send()
    SentForm.objects.update(answer="")
    clock.jump(seconds=8)
    assert "may have gone through" in words(page.send())
    assert Club.objects.count() == 1


def test_only_the_newest_forms_are_kept(ann, monkeypatch):
    monkeypatch.setattr(SentForm, "MOST", 3)
    monkeypatch.setattr(repeats, "PRUNE_EVERY", 1)
    page = Page(NEW_CLUB, ann)
    for name in "ABCDE":
        page.send(club=name)
    page.send(club="E")
    assert (SentForm.objects.count(), Club.objects.count()) == (3, 5)


@pytest.mark.django_db(transaction=True)
def test_a_repeat_that_overtakes_the_first_waits_for_its_answer(ann, monkeypatch):
    page, create, is_waiting = Page(NEW_CLUB, ann, club="Fridays"), members.create, Event()

    def slowly(*arguments):
        assert is_waiting.wait(5)
        return create(*arguments)

    def send(_number):
        try:
            return page.send_and_lose_the_answer()["Location"]
        finally:
            connection.close()

    monkeypatch.setattr(members, "create", slowly)
    monkeypatch.setattr(repeats.time, "sleep", lambda seconds: is_waiting.set())
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(send, range(2))) == [Club.objects.get().get_absolute_url()] * 2
