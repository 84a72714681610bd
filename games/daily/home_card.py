from dataclasses import dataclass

from games.daily import projections
from games.daily.views import today
from games.home_cards import HomeCard, Visitor


@dataclass(frozen=True)
class DailyCard(HomeCard):
    template = "daily/home_card.html"
    starts_play = True
    streak: projections.Streak

    @property
    def shows_a_past(self) -> bool:
        return bool(self.streak.days)


def card(visitor: Visitor) -> DailyCard:
    user, day = visitor.user, today(visitor.request)
    return DailyCard(projections.streak(user, day) if user else projections.Streak())
