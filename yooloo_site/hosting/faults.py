"""Why the database failed, whichever it is and however it says so."""

import logging
import os
from collections.abc import Callable
from enum import StrEnum
from typing import Any

from django.core.cache import cache
from django.db import InternalError, OperationalError

from yooloo_site.hosting import disks
from yooloo_site.hosting.logs import Seldom

logger = logging.getLogger(__name__)
logger.addFilter(Seldom(seconds=60))  # every request and job meets it, and the disk may be full

REMEMBERED = 10  # seconds; each process tries to write at least every five
KEY = "hosting.fault"
POSTGRESQL_FULL, POSTGRESQL_READ_ONLY = "53100", "25006"


class Fault(StrEnum):
    UNAVAILABLE = "database unavailable"
    READ_ONLY = "database read-only"
    DISK_FULL = "disk full"

    @property
    def advice(self) -> str:
        return ADVICE[self]


ADVICE = {
    Fault.UNAVAILABLE: "The database cannot be used. Check that it runs, and DATABASE_URL.",
    Fault.READ_ONLY: (
        "The database is read-only, so nothing can be saved. Let this user write to it and to "
        "its disk, or correct DATABASE_URL."
    ),
    Fault.DISK_FULL: "The disk is full, so nothing can be saved. Free some space: nothing is lost.",
}


def of(error: BaseException) -> Fault:
    """Of Django's error, or the driver's own."""
    codes = {_code(error), _code(error.__cause__)}
    if codes & {"SQLITE_FULL", POSTGRESQL_FULL}:
        return Fault.DISK_FULL
    if codes & {"SQLITE_READONLY", POSTGRESQL_READ_ONLY}:
        return Fault.READ_ONLY
    if codes & {"SQLITE_IOERR", "SQLITE_CANTOPEN"}:
        # All that SQLite says when it cannot make the files beside its database.
        folder = disks.sites_folder()
        if disks.of(folder).is_full:
            return Fault.DISK_FULL
        if folder.is_dir() and not os.access(folder, os.W_OK):
            return Fault.READ_ONLY
    return Fault.UNAVAILABLE


def _code(error: BaseException | None) -> str:
    if name := getattr(error, "sqlite_errorname", ""):
        return "_".join(name.split("_")[:2])  # without the detail, as in SQLITE_IOERR_SHMSIZE
    return getattr(error, "sqlstate", None) or ""


def note(error: BaseException) -> Fault:
    """Log the fault. One that lets reads through is remembered, since no probe would find it."""
    fault = of(error)
    logger.error(f"{fault.advice} (%s)", error)
    if fault is not Fault.UNAVAILABLE:
        cache.set(KEY, fault, REMEMBERED)
    return fault


def recent() -> Fault | None:
    fault: Fault | None = cache.get(KEY)
    return fault


def read_only_is_an_outage(execute: Callable[..., Any], *statement: Any) -> Any:
    """psycopg files a read-only server under InternalError, which nothing expects or waits out."""
    try:
        return execute(*statement)
    except InternalError as error:
        if _code(error.__cause__) == POSTGRESQL_READ_ONLY:
            raise OperationalError(*error.args) from error.__cause__
        raise
