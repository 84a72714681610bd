"""An address from sign-up to its change, with a real browser, site and mail server."""

from queue import Queue

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message
from playwright.sync_api import sync_playwright

from tests.accounts.signing_in import PASSWORD
from tests.browser.conftest import BROWSERS, QUIET
from tests.browser.inspector import LAYOUT_FAULTS
from tests.browser.person import PATIENCE, SMALL_PHONE, Person, resize
from tests.hosting.programs import find, free_port
from tests.server import Server

pytestmark = pytest.mark.servers

NEW = f"{'ann' * 16}@example.org"


class Inbox(Message):
    def __init__(self):
        super().__init__()
        self.mails = Queue()

    def handle_message(self, message):
        self.mails.put(message)

    def link_to(self, address):
        while (mail := self.mails.get(timeout=PATIENCE))["To"] != address:
            pass
        return mail.get_payload(decode=True).decode().split()[-1]


@pytest.fixture
def inbox():
    inbox = Inbox()
    inbox.port = free_port()
    server = Controller(inbox, "127.0.0.1", inbox.port)
    server.start()
    yield inbox
    server.stop()


@pytest.fixture
def ann(inbox, tmp_path):
    site = Server(tmp_path, DATABASE_URL="", EMAIL_URL=f"smtp://127.0.0.1:{inbox.port}").start()
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=find(*BROWSERS), args=QUIET)
            person = Person(browser.new_page(base_url=site.url, locale="en-GB"))
            resize(person.page, *SMALL_PHONE)
            yield person
    finally:
        site.stop()
    assert (person.errors, site.log.read_text()) == ([], "")


def test_a_member_confirms_an_address_through_sign_in_and_thinks_better_of_a_change(ann, inbox):
    def enter(button):
        ann.fill("Username", "Ann")
        ann.fill("Password", PASSWORD)
        ann.button(button).click()

    ann.open("/accounts/signup/").fill("Email (optional)", "ann@example.org")
    enter("Sign up")
    ann.sees("Your account is ready.")
    ann.page.context.clear_cookies()
    ann.open(inbox.link_to("ann@example.org")).sees("Sign in to confirm your address.")
    enter("Sign in")
    ann.press("Confirm")
    ann.sees("Your address is confirmed.")

    ann.fill("Email (optional)", NEW)
    ann.press("Save")
    ann.sees("Enter your password to change or remove your address.")
    enter("Save")
    ann.sees(f"Your new address {NEW} is not confirmed yet.")
    assert ann.page.evaluate(LAYOUT_FAULTS) == []
    link = inbox.link_to(NEW)
    with ann.page.expect_navigation():
        ann.press("Keep the old address")
    ann.open(link).sees("That link has expired.")
