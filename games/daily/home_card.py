from dataclasses import dataclass

from games.daily import projections
from games.daily.dates import Dates
from games.home_cards import HomeCard, Visitor


@dataclass(frozen=True)
class DailyCard(HomeCard):
    template = "daily/home_card.html"
    starts_play = True
    dates: Dates
    streak: projections.Streak

    @property
    def shows_a_past(self) -> bool:
        return bool(self.streak.days)


def card(visitor: Visitor) -> DailyCard:
    dates = Dates.of(visitor.request)
    streak = projections.streak(visitor.user, dates)
    return DailyCard(dates.after_playing(streak.latest), streak)
