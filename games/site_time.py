"""The time by which matches are played. It is the database's, so all machines of a site agree."""

from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

CLOSE_ENOUGH = timedelta(seconds=0.5)

_ahead = timedelta()  # how far the database's clock is ahead of this machine's


def now() -> datetime:
    return timezone.now() + _ahead


def follow_database() -> None:
    """SQLite needs no asking, since it runs on this machine."""
    global _ahead
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        asked = now()
        cursor.execute("SELECT clock_timestamp()")
        (theirs,) = cursor.fetchone()
        answered = now()
    # It read its clock at some point between the two, so a slow answer proves no difference.
    difference = theirs - min(max(theirs, asked), answered)
    if abs(difference) > CLOSE_ENOUGH:
        _ahead += difference
