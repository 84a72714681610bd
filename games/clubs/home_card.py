from dataclasses import dataclass

from games.clubs.projections import Summary, summaries
from games.home_cards import HomeCard, Visitor

SHOWN = 3


@dataclass(frozen=True)
class ClubsCard(HomeCard):
    template = "clubs/home_card.html"
    clubs: list[Summary]


def card(visitor: Visitor) -> ClubsCard | None:
    user = visitor.user
    clubs = summaries(user, SHOWN) if user else []
    return ClubsCard(clubs) if clubs else None
