"""EMAIL_URL against a real mail server that insists on encryption and a password."""

import ssl

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Message
from aiosmtpd.smtp import AuthResult
from django.test import Client

from accounts.models import OutgoingMessage
from accounts.notifications import outbox
from games.table.actions import challenges
from tests.accounts.post_office import subscriber
from tests.game import member
from tests.hosting.programs import free_port, make_certificate
from yooloo_site import backends

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data:DeprecationWarning")


class Inbox(Message, list):
    def handle_message(self, message):
        self.append(message)


def check_password(server, session, envelope, mechanism, credentials):
    return AuthResult(success=tuple(credentials) == (b"me@example.org", b"a/b"), handled=False)


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def deliver_as(request, db, settings, monkeypatch, tmp_path):
    """Sends one waiting message with these credentials in EMAIL_URL, and returns what arrived."""
    scheme = request.param
    certificate, key = make_certificate(tmp_path)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    encryption = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtp+ssl": {"ssl_context": context, "auth_require_tls": False},
    }[scheme]
    inbox, port = Inbox(), free_port()
    server = Controller(inbox, "127.0.0.1", port, authenticator=check_password, **encryption)

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    smtp = {"SENDS_MAIL": True, "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend"}
    user = member("Ann")
    OutgoingMessage.objects.create(user=user, address="ann@example.org", due_at=user.date_joined)

    def deliver(credentials):
        url = f"{scheme}://{credentials}@localhost:{port}?from=cards@example.org"
        monkeypatch.setenv("EMAIL_URL", url)
        for name, value in (backends.mail(site="localhost") | smtp).items():
            setattr(settings, name, value)
        outbox.deliver_mail()
        return inbox

    server.start()
    yield deliver
    server.stop()


def test_a_message_arrives_over_tls_from_the_owners_address(deliver_as):
    inbox = deliver_as("me%40example.org:a%2Fb")
    assert [message["From"] for message in inbox] == ["YooLoo <cards@example.org>"]


@pytest.mark.parametrize(
    ("password", "logged"),
    [("mistyped", "535 5.7.8 Authentication credentials invalid"), ("gr%C3%BCn", "EMAIL_URL")],
)
def test_a_wrong_password_is_logged_and_the_message_goes_out_once_it_is_right(
    clock, deliver_as, caplog, password, logged
):
    assert deliver_as(f"me%40example.org:{password}") == []
    (line,) = [r.getMessage() for r in caplog.records if r.name == outbox.logger.name]
    assert logged in line
    assert password not in line
    clock.jump(minutes=1)
    assert len(deliver_as("me%40example.org:a%2Fb")) == 1


def test_a_challenge_arrives_over_tls_and_one_click_stops_all_that_follow(
    clock, deliver_as, settings
):
    settings.PUBLIC_URL = "https://testserver"
    deliver_as("me%40example.org:a%2Fb").clear()
    challenges.challenge(member("Zed"), [subscriber("ben")])
    (mail,) = deliver_as("me%40example.org:a%2Fb")
    field, _, value = mail["List-Unsubscribe-Post"].partition("=")
    link = mail["List-Unsubscribe"].strip("\r\n <>")
    assert link.startswith("https://testserver/accounts/unsubscribe/")
    assert Client(enforce_csrf_checks=True).post(link, {field: value}).status_code == 200
    clock.wait(days=2)
    assert len(deliver_as("me%40example.org:a%2Fb")) == 1
