"""Telling the owners that reports are waiting, at most once a day."""

from datetime import timedelta

from django.urls import reverse

from accounts.models import User
from accounts.notifications import outbox
from games import site_time
from games.reports.models import Report

TOPICS = "reports:"


def tell_owners() -> None:
    """At once. Whoever has been told today hears of all further reports together, a day later."""
    for owner in User.objects.owners():
        due_at = site_time.now()
        if owner.outgoing_messages.filter(topic=f"{TOPICS}{due_at.date()}", due_at=None).exists():
            due_at += timedelta(days=1)
        topic, path = f"{TOPICS}{due_at.date()}", reverse("desk_reports")
        outbox.notify(owner, topic, "mail/reports.txt", {}, path=path, due_at=due_at)


def take_back_if_done() -> None:
    if not Report.objects.open().exists():
        for owner in User.objects.owners():
            outbox.withdraw(owner.pk, TOPICS)
