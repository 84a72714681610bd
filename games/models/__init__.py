from games.models.heartbeat import Heartbeat
from games.models.invitation import Invitation
from games.models.match import Match, Pace, Series
from games.models.rating import Rating
from games.models.round import Hand, PlayedCard, Round
from games.models.script import Script
from games.models.seat import Colour, Level, Seat
from games.models.talk import Line, Reaction
from games.models.watcher import Ban, BenchPlace, SeatRequest

__all__ = [
    "Ban",
    "BenchPlace",
    "Colour",
    "Hand",
    "Heartbeat",
    "Invitation",
    "Level",
    "Line",
    "Match",
    "Pace",
    "PlayedCard",
    "Rating",
    "Reaction",
    "Round",
    "Script",
    "Seat",
    "SeatRequest",
    "Series",
]
