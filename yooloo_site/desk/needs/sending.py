"""The checks of mail and pushes, and their tests."""

from dataclasses import replace
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Carrier, Device, OutgoingMessage, User
from accounts.notifications import carriers, outbox
from yooloo_site.desk.needs.check import Check, Verdict

MAIL, PUSH = Carrier.Name.MAIL, Carrier.Name.PUSH
BLIP = timedelta(seconds=30)  # failures that lie closer together may be one hiccup
# Pushes cannot be tried without a message, so a failure that nothing has followed says little.
PUSH_FAILURE_HOLDS = timedelta(days=1)
TEST, TEST_IS_SHOWN = "desk-test", timedelta(minutes=10)

MAIL_FAULTS = {
    Carrier.Cause.UNREACHABLE.value: (
        gettext_lazy("The mail server cannot be reached"),
        gettext_lazy("Check the host and the port in EMAIL_URL, then restart the site."),
    ),
    Carrier.Cause.SIGN_IN.value: (
        gettext_lazy("The mail server refuses the password"),
        gettext_lazy("Correct the user name and the password in EMAIL_URL, then restart the site."),
    ),
    Carrier.Cause.REFUSED.value: (
        gettext_lazy("Mail is being refused"),
        gettext_lazy(
            "Check that EMAIL_URL has your user name and password, and ends in ?from= and an "
            "address that you may send from. Then restart the site, and send a test."
        ),
    ),
}
PUSH_ADVICE = {
    Carrier.Cause.UNREACHABLE.value: gettext_lazy(
        "The push service cannot be reached. Let this server connect to the internet on port 443."
    ),
    Carrier.Cause.SIGN_IN.value: gettext_lazy(
        "The push service does not trust this site. Check the server’s clock, and "
        "YOOLOO_PUBLIC_URL."
    ),
    Carrier.Cause.REFUSED.value: gettext_lazy(
        "The push service has trouble of its own, which usually passes. Send a test later."
    ),
}


def mail() -> Check:
    if not settings.SENDS_MAIL:
        text = _("Not set up, and not needed to play. With EMAIL_URL, players get mail.")
        return Check(MAIL, Verdict.NONE, _("Mail"), text)
    state = carriers.state_of(MAIL)
    if state.cause:
        title, advice = MAIL_FAULTS[state.cause]
        found = _failing(state, str(title), str(advice))
    elif state.worked_at:
        found = Check(MAIL, Verdict.WELL, _("Mail"), at=state.worked_at, facts=(_("last sent"),))
    elif Carrier.objects.filter(name=MAIL).exists():
        found = Check(MAIL, Verdict.WELL, _("Mail"), _("The mail server answers."))
    else:
        found = Check(MAIL, Verdict.NONE, _("Mail"), _("None has been sent yet."))
    return replace(found, action=_("Send a test"), route="desk_test_mail")


def pushes() -> Check:
    state = carriers.state_of(PUSH)
    signed_in = Device.objects.filter(session__expire_date__gt=timezone.now())
    n = signed_in.exclude(push_endpoint="").count()
    if not n:
        return Check(PUSH, Verdict.NONE, _("Notifications"), _("Nobody has turned them on yet."))
    if state.failed_at and timezone.now() - state.failed_at < PUSH_FAILURE_HOLDS:
        found = _failing(
            state, _("Notifications are not getting out"), str(PUSH_ADVICE[state.cause])
        )
    else:
        verdict = Verdict.WELL if state.worked_at and not state.cause else Verdict.NONE
        devices = ngettext("%(n)d device", "%(n)d devices", n) % {"n": n}
        found = Check(PUSH, verdict, _("Notifications"), facts=(devices,))
    return replace(found, action=_("Send a test"), route="desk_test_push")


def _failing(state: Carrier, title: str, advice: str) -> Check:
    assert state.failed_at
    assert state.failing_since
    n = _carried_by(state.name).filter(due_at__isnull=False).count()
    waiting = ngettext("%(n)d is waiting", "%(n)d are waiting", n) % {"n": n}
    return Check(
        state.name,
        Verdict.BAD,
        title,
        advice,
        at=state.failed_at,
        facts=(waiting,) if n else (),
        quoted=state.reason,
        may_pass=state.failed_at - state.failing_since < BLIP,
    )


@transaction.atomic
def send_test(owner: User, carrier: Carrier.Name) -> None:
    """It takes the way of every other message, but is tried only once."""
    tests = _tests(owner, carrier)
    tests.delete()
    outbox.tell_owner(owner, carrier, TEST, "desk/test.txt", {})
    tests.update(stale_at=timezone.now())


def with_test(check: Check, owner: User) -> Check:
    """The check, and what has become of this owner's last test of it."""
    if check.name not in (MAIL, PUSH):
        return check
    tests = _tests(owner, check.name).filter(created_at__gt=timezone.now() - TEST_IS_SHOWN)
    if not tests:
        return check
    if any(test.due_at for test in tests):
        return replace(check, is_under_way=True, outcome=_("Sending a test…"))
    if failure := next((test.failure for test in tests if test.failure), ""):
        if check.name == MAIL and not check.is_bad and check.at and check.at > tests[0].created_at:
            return check  # mail has gone out since
        return replace(check, outcome=_("The test was not sent."), quoted=failure)
    if check.is_bad:
        return check  # since the test
    return replace(check, outcome=_("The test was sent. See whether it arrives."))


def _tests(owner: User, carrier: str) -> QuerySet[OutgoingMessage]:
    return _carried_by(carrier).filter(user=owner, topic=TEST)


def _carried_by(carrier: str) -> QuerySet[OutgoingMessage]:
    return OutgoingMessage.objects.filter(device__isnull=carrier == MAIL)
