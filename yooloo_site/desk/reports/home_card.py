"""For an owner whom neither mail nor a notification reaches."""

from dataclasses import dataclass

from games.home_cards import HomeCard, Visitor
from games.reports.models import Report


@dataclass(frozen=True)
class ReportsCard(HomeCard):
    template = "desk/reports/home_card.html"
    is_urgent = True
    waiting: int


def card(visitor: Visitor) -> ReportsCard | None:
    is_owner = visitor.user is not None and visitor.user.is_owner
    waiting = Report.objects.open().count() if is_owner else 0
    return ReportsCard(waiting) if waiting else None
