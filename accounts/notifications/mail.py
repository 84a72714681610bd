"""The carrier that hands a message to the mail server, and judges the server's refusals."""

import re
import smtplib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.headerregistry import Address
from email.utils import parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend

from accounts import addresses, emails, site_words
from accounts.models import Carrier, OutgoingMessage
from accounts.notifications.refusal import NotSent

# Reply codes for commands that the server will not take from us, or not before we sign in.
SET_UP_CODES = {503, 504, 530, 534, 535, 538}
# Servers agree on no code for these faults of ours, and only name them in words. By the code
# alone, a wrong setting would discard every mail as if its address did not exist.
SET_UP_WORDS = re.compile(
    r"relay|authenticat|sender|send ?as|sending|verified|\b(?:helo|ehlo|spf|dkim|dmarc)\b",
    re.IGNORECASE,
)
# RFC 3463 status codes, with which a reply may start.
BAD_MAILBOX = re.compile(r"5\.(?:1\.(?:[1-46]|10)|2\.[1-3])\b")
BAD_SENDER = re.compile(r"5\.1\.[78]\b")
NOT_ALLOWED = re.compile(r"5\.7\.\d")

ADDRESS = re.compile(r"\S*@\S*")
TOKEN = re.compile(r"\S*/accounts/\S*|[\w:-]{32,}")


def send(message: OutgoingMessage) -> None:
    """Raise NotSent unless the server has accepted the message."""
    with _connected() as connection:
        try:
            connection.send_messages([_as_mail(message)])
        except (OSError, ValueError) as error:
            raise NotSent(_reason(error, message.address), is_final=_is_final(error)) from None


def knock() -> None:
    """Raise NotSent unless the server lets us in."""
    with _connected():
        pass


@contextmanager
def _connected() -> Iterator[BaseEmailBackend]:
    connection = get_connection()
    try:
        try:
            connection.open()
        except (OSError, ValueError) as error:
            is_password = isinstance(error, smtplib.SMTPAuthenticationError | UnicodeEncodeError)
            cause = Carrier.Cause.SIGN_IN if is_password else Carrier.Cause.UNREACHABLE
            # Until the connection stands, the server knows nothing of any message.
            raise NotSent(_reason(error), is_final=False, cause=cause) from None
        yield connection
    finally:
        # Failing to say goodbye is no reason to send it again.
        with suppress(OSError):
            connection.close()


def _as_mail(message: OutgoingMessage) -> EmailMessage:
    host = urlsplit(addresses.site_url()).hostname
    headers = {
        "Message-ID": f"<{message.pk}.{message.created_at:%Y%m%d%H%M%S%f}@{host}>",
        "Auto-Submitted": "auto-generated",
    }
    if message.unsubscribe_url:
        headers["List-Unsubscribe"] = f"<{message.unsubscribe_url}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    recipient = emails.in_ascii(message.address)
    return EmailMessage(message.subject, message.body, _sender(), [recipient], headers=headers)


def _sender() -> str:
    """By the site's name, unless EMAIL_URL gives another."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    mailbox, _, domain = address.rpartition("@")
    return str(Address(name or site_words.name(), mailbox, domain))


def _is_final(error: OSError | ValueError) -> bool:
    """Whether the fault lies with this message, so that mending our set-up would not help it."""
    if not isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError):
        return not isinstance(error, OSError)  # an address or header that cannot be written
    code, text = _reply(error)
    if code < 500 or code in SET_UP_CODES:
        return False
    if BAD_MAILBOX.match(text):
        return True
    if BAD_SENDER.match(text) or SET_UP_WORDS.search(ADDRESS.sub("", text)):
        return False
    # A ban that comes before the server has seen the text is a ban on us.
    is_before_text = isinstance(error, smtplib.SMTPRecipientsRefused)
    return not (is_before_text and (code == 554 or NOT_ALLOWED.match(text)))


def _reply(error: smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException) -> tuple[int, str]:
    text: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, text),) = error.recipients.values()
    else:
        code, text = error.smtp_code, error.smtp_error
    return code, text.decode(errors="replace") if isinstance(text, bytes) else text


def _reason(error: OSError | ValueError, address: str = "") -> str:
    """One line, without what the server quoted of the recipient, a link or our password."""
    if isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException):
        code, text = _reply(error)
        text = f"{code} {text}"
    elif isinstance(error, OSError):
        text = error.strerror or str(error) or type(error).__name__
    else:
        text = "An address, a header or the password in EMAIL_URL cannot be encoded."
    text = TOKEN.sub("[token]", ADDRESS.sub("[address]", _without_password(text)))
    if mailbox := address.rpartition("@")[0]:
        text = re.sub(rf"(?i)(?<!\w){re.escape(mailbox)}(?!\w)", "[address]", text)
    printable = "".join(char if char.isprintable() else " " for char in text)
    return printable[:500]


def _without_password(text: str) -> str:
    """In each form in which SMTP sends it, since a server may quote a line that it cannot read."""
    if password := settings.EMAIL_HOST_PASSWORD:
        plain = f"\0{settings.EMAIL_HOST_USER}\0{password}"
        encoded = [b64encode(each.encode(errors="replace")).decode() for each in (plain, password)]
        for form in (*encoded, password):
            text = text.replace(form, "[password]")
    return text
