from games.clubs.models.club import Club, ClubMatch, FormerCode, Member, new_code
from games.clubs.models.league import Fixture, League, Matchday, Player
from games.clubs.models.scores import Entry, Moment, Result, Ruling, Season, Standing

__all__ = [
    "Club",
    "ClubMatch",
    "Entry",
    "Fixture",
    "FormerCode",
    "League",
    "Matchday",
    "Member",
    "Moment",
    "Player",
    "Result",
    "Ruling",
    "Season",
    "Standing",
    "new_code",
]
