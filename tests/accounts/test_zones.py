import zoneinfo
from datetime import datetime, timedelta

import pytest

from accounts import zones


@pytest.fixture
def machine_without_zones():
    zoneinfo.reset_tzpath([])
    zoneinfo.ZoneInfo.clear_cache()
    yield
    zoneinfo.reset_tzpath()


@pytest.mark.parametrize(
    ("name", "hours"),
    [
        ("Asia/Calcutta", 5.5),
        ("Asia/Kolkata", 5.5),
        ("Europe/Kiev", 2),
        ("Asia/Saigon", 7),
        ("America/Buenos_Aires", -3),
        ("Etc/GMT-5", 5),
        ("+05:45", 5.75),
        ("-08:00", -8),
        *[(junk, 0) for junk in ("", "Etc/Unknown", "Asia", "+99:00", "../x", "__init__.py")],
    ],
)
def test_every_zone_that_a_browser_can_name_works_on_any_machine(
    machine_without_zones, name, hours
):
    assert datetime(2026, 1, 15, tzinfo=zones.named(name)).utcoffset() == timedelta(hours=hours)
