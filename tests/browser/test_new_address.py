"""What the pages of an account offer only on a site that sends mail."""

import pytest

from accounts import tokens
from accounts.models import User
from tests.accounts.signing_in import PASSWORD
from tests.browser.inspector import LAYOUT_FAULTS
from tests.browser.person import SMALL_PHONE
from tests.shared_server import SharedServer

NEW = f"{'ann' * 16}@example.org"


@pytest.fixture(scope="module")
def running_server(django_db_setup, browser, tmp_path_factory):
    server = SharedServer(tmp_path_factory.mktemp("site"))
    server.environment["EMAIL_URL"] = "consolemail://"
    with server.for_many_tests():
        yield server


def confirming_link():
    return f"/accounts/confirm/{tokens.for_confirming(User.objects.get())}/"


def test_a_member_signs_up_with_an_address_and_thinks_better_of_a_change(visitor):
    ann = visitor(size=SMALL_PHONE).open("/accounts/signup/")
    ann.fill("Email (optional)", "ann@example.org")
    ann.sign_up("Ann", PASSWORD)
    ann.sees("Your account is ready.")
    ann.open(confirming_link()).press("Confirm")
    ann.sees("Your address is confirmed.")

    ann.fill("Email (optional)", NEW)
    ann.fill("Password", PASSWORD)
    ann.press("Save")
    ann.sees(f"Your new address {NEW} is not confirmed yet.")
    assert ann.page.evaluate(LAYOUT_FAULTS) == []
    link = confirming_link()
    with ann.page.expect_navigation():
        ann.press("Keep the old address")
    ann.open(link).sees("That link has expired.")
