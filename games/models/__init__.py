from games.models.heartbeat import Heartbeat
from games.models.match import Match, Pace
from games.models.rating import Rating
from games.models.round import Hand, PlayedCard, Round
from games.models.seat import Colour, Level, Seat

__all__ = [
    "Colour",
    "Hand",
    "Heartbeat",
    "Level",
    "Match",
    "Pace",
    "PlayedCard",
    "Rating",
    "Round",
    "Seat",
]
