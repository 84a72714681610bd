"""Filing a report. No number of them does anything to the reported: only the owner does."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import RateLimit
from accounts.models import User
from games.models import ChatMessage
from games.reports import telling
from games.reports.models import Quote, Report
from games.table.actions import seating, talk
from games.table.actions.refusals import Refused

LINES_BEFORE, LINES_AFTER = 5, 3
DAY = timedelta(days=1)
_NETWORK = gettext_lazy("Your network has sent too many reports.")

BY_PLAYER = RateLimit("report", 10, DAY, gettext_lazy("You have sent too many reports."))
# Anyone can be many guests, but they share an address.
BY_ADDRESS = RateLimit("reports", 30, DAY, _NETWORK)
BY_ADDRESS_ABOUT_ONE = RateLimit("reports about", 5, DAY, _NETWORK)


def file(reporter: User, address: str, person: User, line: ChatMessage | None = None) -> None:
    """Report the person's line, or else their name. Past a limit, they are still muted."""
    if person == reporter:
        raise Refused(_("You cannot report yourself."))
    talk.add_muted(reporter, person.pk)
    with transaction.atomic():
        # Locked, so that a deletion comes either before this or after all of it.
        if len(seating.still_active([reporter, person])) < 2:
            raise Refused(_("That account is closed."))
        kind = Report.Kind.LINE if line else Report.Kind.NAME
        same = {"line": line} if line else {"name": person.name}
        if person.reports.filter(reporter=reporter, kind=kind, **same).exists():
            return
        BY_PLAYER.spend(reporter.pk)
        BY_ADDRESS.spend(address)
        BY_ADDRESS_ABOUT_ONE.spend((address, person.pk))
        report = person.reports.create(kind=kind, name=person.name, line=line, reporter=reporter)
        if line:
            _quote(report, line)
        telling.tell_owners()


def _quote(report: Report, reported: ChatMessage) -> None:
    said = ChatMessage.objects.filter(match=reported.match_id).select_related("author")
    before = list(said.filter(pk__lt=reported.pk).order_by("-pk")[:LINES_BEFORE])
    after = said.filter(pk__gt=reported.pk).order_by("pk")[:LINES_AFTER]
    Quote.objects.bulk_create(
        Quote(
            report=report,
            line=line,
            author=line.author,
            name=line.author.name,
            text=line.text,
            is_reported=line == reported,
        )
        for line in [*reversed(before), reported, *after]
    )
