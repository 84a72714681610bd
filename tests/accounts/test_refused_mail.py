"""What becomes of a message that the mail server refuses, and what the owner reads in the log."""

import re
import smtplib
from base64 import b64encode

import pytest

from accounts.models import Carrier, OutgoingMessage
from accounts.notifications import account_mail, outbox
from tests.accounts.post_office import subscriber
from yooloo_site.hosting.logs import DiscreetFormatter


@pytest.fixture
def message(post):
    account_mail.offer_reset(subscriber("annika"))
    return OutgoingMessage.objects.get()


def log_of(caplog):
    ours = [record for record in caplog.records if record.name == outbox.logger.name]
    return [DiscreetFormatter().format(record) for record in ours]


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("MAIL", "530 5.7.0 Must issue a STARTTLS command first"),
        ("MAIL", "550 No"),
        ("RCPT", "530 No"),
        ("RCPT", "554 No"),
        ("RCPT", "554 5.7.1 Relay access denied"),
        ("RCPT", "550 relay not permitted"),
        ("RCPT", "550 SMTP authentication is required"),
        ("RCPT", "550 5.7.1 Client host blocked"),
        ("RCPT", "553 5.1.8 Domain not found"),
        ("RCPT", "504 5.5.2 Need a fully-qualified hostname"),
        ("RCPT", "450 4.2.0 Greylisted"),
        ("DATA", "451 4.3.0 Try again later"),
        ("DATA", "554 Message rejected: Email address is not verified"),
        ("DATA", "550 5.7.26 Refused by the DMARC policy of the domain"),
        ("DATA", "550 5.4.5 Daily sending quota exceeded"),
    ],
)
def test_a_fault_that_can_be_mended_is_logged_and_the_message_goes_out_afterwards(
    post, message, clock, caplog, command, reply
):
    post.refusals[command] = reply
    assert post.collect() == []
    (line,) = log_of(caplog)
    assert "is kept for another try" in line
    assert line.endswith(reply)
    post.refusals.clear()
    clock.jump(minutes=1)
    (mail,) = post.collect()
    assert mail.get_content().splitlines() == message.body.splitlines()


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("RCPT", "550 No such user"),
        ("RCPT", "550 5.1.1 User unknown in relay recipient table"),
        ("RCPT", "554 5.1.1 Unknown recipient"),
        ("RCPT", "552 5.2.2 Mailbox full"),
        ("RCPT", "556 5.1.10 Domain accepts no mail"),
        ("DATA", "550 Message refused"),
        ("DATA", "550 5.7.1 Looks like spam"),
        ("DATA", "554 Transaction failed"),
    ],
)
def test_a_permanent_refusal_is_logged_and_ends_the_message(
    post, message, clock, caplog, command, reply
):
    post.refusals[command] = reply
    post.collect()
    post.refusals.clear()
    clock.jump(days=1)
    assert (post.collect(), OutgoingMessage.objects.get().body) == ([], "")
    (line,) = log_of(caplog)
    assert "is given up" in line
    assert line.endswith(reply)


def test_the_words_of_an_address_do_not_make_a_refusal_ours(post, message):
    post.refusals["RCPT"] = "550 <annika@relay.example> is unknown"
    post.collect()
    assert OutgoingMessage.objects.get().due_at is None


def test_the_log_holds_no_address_or_token_that_the_server_quotes(post, message, caplog):
    link = re.search(r"http://\S+", message.body)[0]
    quoted = f"<annika@example.org> or Annika\r\n550 spam: {link} and {link.split('/')[-2]}"
    post.refusals["DATA"] = f"550-{quoted}"
    post.collect()
    (line,) = log_of(caplog)
    assert line.endswith("550 [address] or [address] spam: [token] and [token]")


@pytest.mark.parametrize("sent", [b"tiger 7", b64encode(b"tiger 7"), b64encode(b"\0me\0tiger 7")])
def test_no_reason_holds_the_password_that_a_server_quotes(
    post, message, settings, monkeypatch, caplog, sent
):
    def login(*_arguments):
        raise smtplib.SMTPAuthenticationError(500, b'Command unrecognized: "%b"' % sent)

    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "tiger 7"
    monkeypatch.setattr(smtplib.SMTP, "login", login)
    post.collect()
    for told in (*log_of(caplog), Carrier.objects.get().reason):
        assert told.endswith('500 Command unrecognized: "[password]"')


def test_an_address_that_cannot_be_written_ends_its_message_and_holds_up_no_other(post, message):
    OutgoingMessage.objects.update(address="annika@exa\nmple.org")
    account_mail.offer_reset(subscriber("ben"))
    assert [mail["To"] for mail in post.collect()] == ["ben@example.org"]
    assert not OutgoingMessage.objects.filter(due_at__isnull=False).exists()


def test_a_message_is_given_up_after_three_days_of_trying(post, message, clock, caplog):
    post.refusals["RCPT"] = "530 Authentication required"
    for _ in range(72):
        post.collect()
        clock.jump(hours=1)
    assert OutgoingMessage.objects.get().body == message.body
    for _ in range(12):
        post.collect()
        clock.jump(hours=1)
    assert OutgoingMessage.objects.get().body == ""
    assert "is given up" in log_of(caplog)[-1]
