from games.clubs.models.club import Club, ClubMatch, FormerCode, Member, new_code
from games.clubs.models.scores import Entry, Moment, Result, Ruling, Season, Standing

__all__ = [
    "Club",
    "ClubMatch",
    "Entry",
    "FormerCode",
    "Member",
    "Moment",
    "Result",
    "Ruling",
    "Season",
    "Standing",
    "new_code",
]
