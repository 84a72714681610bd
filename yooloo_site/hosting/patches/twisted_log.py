"""Daphne throws Twisted's log away, and with it the only word that visitors are turned away."""

import logging
from typing import Any

from twisted.logger import globalLogPublisher

from yooloo_site.hosting.logs import Seldom

logger = logging.getLogger(__name__)
logger.addFilter(Seldom(seconds=60))

LACKS = ("EMFILE", "ENFILE", "ENOBUFS", "ENOMEM")


def report_refused_connections() -> None:
    globalLogPublisher.addObserver(_observe)


def _observe(event: dict[str, Any]) -> None:
    has_recovered = str(event.get("log_format")).startswith("EMFILE encountered")
    lack = "EMFILE" if has_recovered else event.get("acceptError")
    if lack in LACKS:
        logger.error(
            "Connections are being turned away: the server is out of open files or memory (%s). "
            "Raise the limit with `ulimit -n`, or with LimitNOFILE under systemd.",
            lack,
        )
