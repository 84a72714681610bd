"""Times as pages have them: milliseconds since 1970, by the server's clock."""

from datetime import UTC, datetime

from games import site_time


def now() -> int:
    return round(site_time.now().timestamp() * 1000)


def as_datetime(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp / 1000, UTC)
