from games.models.heartbeat import Heartbeat
from games.models.house_rules import HouseRule
from games.models.invitation import Invitation
from games.models.match import Match, Pace, Series
from games.models.participation import Participation
from games.models.rating import Rating
from games.models.round import Hand, PlayedCard, Round
from games.models.script import Script
from games.models.seat import Colour, Level, Seat
from games.models.state import State
from games.models.talk import ChatMessage, Reaction
from games.models.watcher import Ban, BenchPlace, SeatRequest

__all__ = [
    "Ban",
    "BenchPlace",
    "ChatMessage",
    "Colour",
    "Hand",
    "Heartbeat",
    "HouseRule",
    "Invitation",
    "Level",
    "Match",
    "Pace",
    "Participation",
    "PlayedCard",
    "Rating",
    "Reaction",
    "Round",
    "Script",
    "Seat",
    "SeatRequest",
    "Series",
    "State",
]
