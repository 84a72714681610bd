"""Telling the owner, once, that a check has gone bad. Any number of processes may do so at once."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from accounts.models import Carrier, User
from accounts.notifications import outbox
from games.home_cards import HomeCard, Visitor
from yooloo_site.desk.models import Alarm
from yooloo_site.desk.needs import checks
from yooloo_site.desk.needs.check import Check, Verdict

GRACE = timedelta(minutes=1)  # a restart of Redis or of the mail server is over by then
CALM = timedelta(hours=1)  # for this long it must be well, before it can go bad anew


def review() -> None:
    """While nothing changes, it writes nothing."""
    alarms = Alarm.objects.in_bulk()
    for check in checks.run():
        alarm = alarms.get(check.name)
        if check.is_bad:
            _sound(check, alarm or Alarm.objects.get_or_create(check_name=check.name)[0])
        elif alarm:
            _calm(check, alarm)


def _sound(check: Check, alarm: Alarm) -> None:
    now, row = timezone.now(), Alarm.objects.filter(pk=alarm.pk)
    if alarm.bad_since is None:
        row.update(bad_since=now, well_since=None)
    elif now - alarm.bad_since >= GRACE and not (alarm.is_told or check.may_pass):
        with transaction.atomic():
            if row.filter(is_told=False).update(is_told=True):
                for owner in User.objects.owners():
                    _tell(owner, check.name)


def _calm(check: Check, alarm: Alarm) -> None:
    now, row = timezone.now(), Alarm.objects.filter(pk=alarm.pk)
    well_since = (alarm.well_since or now) if check.verdict == Verdict.WELL else None
    if not alarm.is_told or (well_since and now - well_since >= CALM):
        row.filter(is_told=alarm.is_told).delete()
    elif alarm.bad_since or well_since != alarm.well_since:
        row.update(bad_since=None, well_since=well_since)


def _tell(owner: User, name: str) -> None:
    with translation.override(owner.language):
        check = next(each for each in checks.run() if each.name == name)
    ways = [Carrier.Name.PUSH]
    if settings.SENDS_MAIL and owner.email_confirmed:
        ways.append(Carrier.Name.MAIL)
    for carrier in ways:
        if carrier != name:  # that one would bring the news only once it is no longer true
            topic = f"alarm:{secrets.token_hex(8)}"
            outbox.tell_owner(owner, carrier, topic, "desk/alarm.txt", {"check": check})


@dataclass(frozen=True)
class AlarmCard(HomeCard):
    template = "desk/home_card.html"
    is_urgent = True
    checks: list[Check]


def card(visitor: Visitor) -> AlarmCard | None:
    """The way that works when neither mail nor pushes do."""
    if not (visitor.user and visitor.user.is_owner):
        return None
    names = set(Alarm.objects.filter(is_told=True, is_dismissed=False).values_list("pk", flat=True))
    bad = names and [check for check in checks.run() if check.is_bad and check.name in names]
    return AlarmCard(bad) if bad else None
