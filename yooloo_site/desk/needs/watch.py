"""The background job by which each process keeps the checks current."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from accounts.models import Carrier
from accounts.notifications import carriers
from yooloo_site.desk.needs import alarms, https, machine
from yooloo_site.desk.needs.machine import Trouble
from yooloo_site.hosting import health
from yooloo_site.hosting.patches import channel_layers
from yooloo_site.hosting.workers import refusals

OVERLOAD = 5  # refusals from one look to the next; one slow request is no overload
CERTIFICATE = timedelta(minutes=10)  # between looks at it
SOONEST_RETRY, LONGEST_RETRY = timedelta(seconds=30), timedelta(hours=1)


class Watch:
    def __init__(self) -> None:
        self._refusals = refusals.TALLY.count
        self._has_tried_mail = False
        self._certificate_at: datetime | None = None

    def look(self) -> None:
        self._share_what_this_process_sees()
        if settings.SENDS_MAIL and (not self._has_tried_mail or _is_mail_worth_another_try()):
            carriers.try_the_mail_server()
            self._has_tried_mail = True  # a setting changes only with a restart
        if self._certificate_at is None or timezone.now() - self._certificate_at >= CERTIFICATE:
            self._certificate_at = timezone.now()
            https.look_at_the_certificate()
        alarms.review()

    def _share_what_this_process_sees(self) -> None:
        count = refusals.TALLY.count
        if count - self._refusals >= OVERLOAD:
            machine.note(Trouble.OVERLOAD)
        self._refusals = count
        if channel_layers.is_cut_off():
            machine.note(Trouble.REDIS)
        if health.disk().is_low:
            machine.note(Trouble.DISK)


def _is_mail_worth_another_try() -> bool:
    """Ever more seldom, since mail servers ban whoever keeps trying a wrong password."""
    state = carriers.state_of(Carrier.Name.MAIL)
    if not (state.cause in carriers.AT_CONNECTING and state.failed_at and state.failing_since):
        return False
    wait = min(max(state.failed_at - state.failing_since, SOONEST_RETRY), LONGEST_RETRY)
    return timezone.now() - state.failed_at >= wait
