"""Reports as the owner sees them: by person, and without a card or a spoiler."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Max, Min, Prefetch, Q, QuerySet

from accounts.models import User
from games import site_time
from games.models import Match
from games.reports.models import Decision, Quote, Report
from games.table.projections.player_view import PlayerView
from games.table.records import tables_of

IN_THE_PANEL = 3
A_PAGE = 30
LATELY = timedelta(hours=1)


@dataclass(frozen=True)
class Case:
    """The open reports about one person."""

    person: User
    lines: int
    names: int
    has_the_name: bool  # that was reported
    newest: int  # the id of the report


@dataclass(frozen=True)
class Panel:
    cases: list[Case]
    more: int
    latest: Decision | None  # so that a slip of the finger is undone on the spot


@dataclass(frozen=True)
class ShownLine:
    quote: Quote
    is_spoiler: bool


@dataclass(frozen=True)
class Complaint:
    """One name or one line, and all who have reported it."""

    reports: list[Report]  # the newest first
    lines: list[ShownLine]

    @property
    def is_open(self) -> bool:
        return any(report.decision_id is None for report in self.reports)


def panel() -> Panel:
    page = Paginator(waiting(), IN_THE_PANEL).page(1)
    latest = log().filter(at__gt=site_time.now() - LATELY).first()
    return Panel(cases(page), page.paginator.count - len(page), latest)


def waiting() -> QuerySet[Any, Any]:
    """Whoever was reported first comes first, so that no pile of reports jumps the queue."""
    is_name = Q(kind=Report.Kind.NAME)
    is_current = Q(name=F("person__username")) | Q(name=F("person__nickname"))
    is_current |= Q(person__kind=User.Kind.GUEST, person__nickname="")  # they never had one
    counts = {
        "lines": Count("pk", filter=~is_name),
        "names": Count("pk", filter=is_name),
        "current": Count("pk", filter=is_name & is_current),
    }
    by_person = Report.objects.open().values("person")
    return by_person.annotate(**counts, newest=Max("pk"), oldest=Min("pk")).order_by("oldest")


def cases(page: Page[Any]) -> list[Case]:
    people = User.objects.in_bulk([row["person"] for row in page])
    return [
        Case(people[row["person"]], row["lines"], row["names"], row["current"] > 0, row["newest"])
        for row in page
    ]


def log() -> QuerySet[Decision]:
    return Decision.objects.select_related("person", "by", "undone_by", "line").order_by("-pk")


def reports_about(person: User) -> QuerySet[Report]:
    """The open ones first."""
    quotes = Prefetch("quotes", Quote.objects.select_related("line").order_by("pk"))
    found = person.reports.select_related("reporter").prefetch_related(quotes)
    return found.order_by(F("decision").desc(nulls_first=True), "-pk")


def complaints(reports: Sequence[Report], owner: User) -> list[Complaint]:
    alike: dict[object, list[Report]] = {}
    for report in reports:
        what = report.name if report.kind == Report.Kind.NAME else report.line_id or report
        alike.setdefault(what, []).append(report)
    quoted = {each[0]: list(each[0].quotes.all()) for each in alike.values()}
    places = _places(owner, [quote for quotes in quoted.values() for quote in quotes])

    def shown(quote: Quote) -> ShownLine:
        line = quote.line
        return ShownLine(quote, bool(line and line.place > places.get(line.match_id, line.place)))

    return [Complaint(each, list(map(shown, quoted[each[0]]))) for each in alike.values()]


def _places(owner: User, quotes: list[Quote]) -> dict[int, int]:
    """How far the owner has got in those of the quoted matches that they are still playing."""
    quoted = {quote.line.match_id for quote in quotes if quote.line}
    seats = owner.seats.exclude(todo="").filter(match__in=quoted)
    tables = tables_of(Match.objects.filter(seats__in=seats))
    return {table.match.pk: PlayerView.of(table, owner).place for table in tables}
