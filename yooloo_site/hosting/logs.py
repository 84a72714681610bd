"""Log lines that give away no card and no secret, so that an owner may play, and may share them."""

import logging
import re
import time
import traceback
from copy import copy
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.template import TemplateDoesNotExist, TemplateSyntaxError

# These speak of the code or the machine. Any other message may quote a row, a hand or a form.
HARMLESS = (
    AttributeError,
    ImportError,
    ImproperlyConfigured,
    NameError,
    OperationalError,
    OSError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    TypeError,
)
TOKEN_IN_PATH = re.compile(r"(/accounts/(?:code|confirm|recover|reset|unsubscribe)/)\S+")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)  # other handlers get the same one
        record.exc_text = None
        if isinstance(record.args, tuple):
            record.args = tuple(
                _describe(arg) if isinstance(arg, BaseException) else arg for arg in record.args
            )
        return TOKEN_IN_PATH.sub(r"\1...", super().format(record))

    def formatException(self, exc_info: Any) -> str:
        chain: list[BaseException] = []
        error = exc_info[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(
            "Traceback (most recent call last):\n"
            + "".join(traceback.format_tb(error.__traceback__))
            + _describe(error)
            for error in reversed(chain)
        )


class Seldom(logging.Filter):
    """For what every request may run into: each message once in so many seconds."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self.seconds = seconds
        self.quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now = time.monotonic()
        if now < self.quiet_until.get(record.msg, now):
            return False
        self.quiet_until[record.msg] = now + self.seconds
        return True


class NoOutages(logging.Filter):
    """For Django's line on each failed request. An outage has one of ours, with its cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != HTTPStatus.SERVICE_UNAVAILABLE


def _describe(error: BaseException) -> str:
    kind = type(error).__qualname__
    if isinstance(error, HARMLESS):
        # PostgreSQL quotes rows on the lines that follow.
        return f"{kind}: " + str(error).partition("\n")[0]
    return f"{kind} (YOOLOO_DEBUG=on shows its message)"
