"""What a player who has locked can do about the wait."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.table.records import Table

TOO_SOON = gettext_lazy(
    "They still have time. If a stand-in plays for them now, the match can count no better for "
    "you than it stands, and brings you no rating. Go on?"
)


@dataclass(frozen=True)
class Waiting:
    has_stragglers: bool
    question: str  # to confirm before going on, if that cannot be undone
    is_short: bool
    may_nudge: bool


def waiting(table: Table) -> Waiting:
    may_nudge = table.match.is_played_over_days and len(table.done) < len(table.people)
    return Waiting(bool(table.stragglers), _question(table), table.is_short, may_nudge)


def _question(table: Table) -> str:
    if any(seat.pk in table.still_in_time for seat in table.stragglers):
        return str(TOO_SOON)
    if any(seat.is_invited for seat in table.stragglers):
        return _("Whoever has not answered loses their seat. Go on?")
    return ""
