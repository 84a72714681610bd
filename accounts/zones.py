"""The time zone that a reader's browser has named in a cookie."""

from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def named(zone: str) -> tzinfo:
    try:
        return ZoneInfo(zone[:60])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
