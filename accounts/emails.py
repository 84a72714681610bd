"""Mail addresses. Python and Django spell domains by IDNA 2003, which turns ß into ss."""

from contextlib import suppress

import idna
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _


def in_ascii(address: str) -> str:
    """As a mail server needs it. Raises ValueError if the domain has no such spelling."""
    mailbox, at, domain = address.rpartition("@")
    return mailbox + at + (domain if domain.isascii() else idna.encode(domain, uts46=True).decode())


def key(address: str) -> str:
    """The same for every spelling of one address."""
    with suppress(ValueError):
        address = in_ascii(address)
    return address.strip().lower()


def validate(address: str) -> None:
    try:
        in_ascii(address)
    except ValueError:
        raise ValidationError(_("The part after the @ is no domain. Check it.")) from None
