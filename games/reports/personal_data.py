"""What reports hold about a player. `accounts.features` says when each function is called."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from games import site_time
from games.reports import decisions
from games.reports.models import Decision, Report


def download(user: User) -> dict[str, Any]:
    """Nothing of the reports about them: even the time of one could give its author away."""
    sanctions = user.decisions.exclude(kind__in=Decision.DISMISSALS).order_by("pk")
    return {
        "reports_filed": list(user.reports_filed.order_by("pk").values("kind", "name", "at")),
        "sanctions": list(sanctions.values("kind", "at", "name", "until", "reason", "undone_at")),
    }


@transaction.atomic
def merge(guest: User, into: User) -> None:
    """A silence comes along, or signing in would end it."""
    into = User.objects.select_for_update(no_key=True).get(pk=into.pk)
    Report.objects.filter(person__in=[guest, into], reporter__in=[guest, into]).delete()
    guest.reports.update(person=into)
    guest.reports_filed.update(reporter=into)
    guest.quotes.update(author=into)
    guest.decisions.update(person=into)
    guest.reset_names.update(user=into)
    decisions.settle_silence(into)


@transaction.atomic
def erase(user: User) -> None:
    """Only their lines in open reports about them stay, so that the owner learns what happened."""
    unread = Report.objects.open().filter(person=user, kind=Report.Kind.LINE)
    user.reports.exclude(pk__in=unread).delete()
    user.quotes.exclude(report__in=unread).delete()
    user.reports.update(name="")
    user.quotes.update(name="")
    user.reports_filed.update(reporter=None)
    user.decisions.update(name="", new_name="", reason="")


def clear_away() -> None:
    now = site_time.now()
    Report.objects.filter(at__lt=now - Report.KEPT_FOR).delete()
    in_force = Q(kind=Decision.Kind.SUSPEND, undone_at=None, person__suspended_for__gt="")
    Decision.objects.filter(at__lt=now - Decision.KEPT_FOR).exclude(in_force).delete()
