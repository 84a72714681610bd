"""The time zone that a reader's browser has named in a cookie."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def named(zone: str) -> tzinfo:
    try:
        if zone.startswith(("+", "-")):  # from a device that is set to an offset, and to no place
            return datetime.strptime(zone, "%z").tzinfo or UTC
        return ZoneInfo(zone[:60])
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC
