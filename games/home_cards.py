"""A feature's place on the home page.

Each function in `settings.HOME_CARDS` takes a `Visitor`, and returns its card, or None if it has
nothing to show them. The card's template knows it as `card`.
"""

from dataclasses import dataclass
from typing import ClassVar

from django.http import HttpRequest

from accounts.models import User
from games.models.seat import SeatQuerySet


@dataclass(frozen=True)
class Visitor:
    request: HttpRequest
    user: User | None
    results: SeatQuerySet  # those that they may see


class HomeCard:
    template: ClassVar[str]
    # Among the ways to start a match, or else below them with the player's past.
    starts_play: ClassVar[bool] = False
    is_urgent: ClassVar[bool] = False  # then it is neither, but above all else

    @property
    def shows_a_past(self) -> bool:
        """Whether the visitor has been here before, and so needs no welcome."""
        return not (self.starts_play or self.is_urgent)
