"""Which levels of bot a player has beaten."""

from accounts.models import User
from games.models import Level, Seat


def beaten(user: User) -> list[Level]:
    """The levels, easiest first, against a whole table of which the user has won."""
    wins = Seat.objects.own_results(user).filter(beat__gt="")
    found = set(wins.values_list("beat", flat=True).distinct())
    return [level for level in Level if level in found]


def next_level(beaten: list[Level]) -> Level | None:
    levels = list(Level)
    harder = levels[levels.index(beaten[-1]) + 1 :] if beaten else levels
    return harder[0] if harder else None
