"""Times as pages have them: milliseconds since 1970, by the server's clock."""

from datetime import UTC, datetime

from django.utils import timezone


def now() -> int:
    return round(timezone.now().timestamp() * 1000)


def as_datetime(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp / 1000, UTC)
