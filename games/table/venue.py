"""What a table asks of the place where it stands, which is a club or nowhere.

`settings.TABLE_VENUES` names the module that answers, so the table need not import the clubs.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings
from django.http import HttpRequest

from accounts.models import User
from games.models import Match


@dataclass(frozen=True)
class Venue:
    """The ways from a table to its club."""

    code: str
    url: str
    tv_url: str
    seat_link: str  # for a QR code: into the club, and then to a seat
    mix_url: str = ""  # if the table was dealt, and the viewer may deal again


class Venues(Protocol):
    def venue_of(self, request: HttpRequest, match: Match) -> Venue | None:
        """None unless the viewer is a member, since the club's link lets anyone join."""

    def note_watcher(self, code: str, user: User) -> bool:
        """The user has this match open, and has not sat down at it. False if no club cares."""

    def seated_elsewhere(self, match: Match, user: User) -> Match | None:
        """The club's other table, if the user must finish there before they can sit down here."""

    def dealt_away(self, match: Match, user: User, since: datetime | None) -> Match | None:
        """The table to which the user was dealt since their page of this match was opened."""

    def give_time_back(self, lost: timedelta) -> None:
        """The site was down, and every match's `ends_by` has been moved by this much."""


def venues() -> Venues:
    return cast(Venues, import_module(settings.TABLE_VENUES))
