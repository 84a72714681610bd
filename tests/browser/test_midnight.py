"""A page that names the day does not stay on yesterday."""

from datetime import UTC, datetime

from django.utils import timezone

from tests.daily.conftest import plain_day


def test_a_daily_page_left_open_turns_to_the_new_day_once_nobody_is_reading_it(visitor):
    today = timezone.now().date()
    plain_day(today)
    person = visitor(timezone_id="UTC")
    page = person.page
    page.clock.install(time=datetime(today.year, today.month, today.day, 23, 58, tzinfo=UTC))
    person.open("/daily/")
    page.evaluate("window.isYesterdays = true")
    page.clock.run_for("05:00")
    assert page.evaluate("window.isYesterdays")
    with page.expect_navigation():
        page.clock.fast_forward("08:00:00")
