"""A table before the first deal."""

from typing import Any

from accounts.models import User
from games.models import Colour, Level, Match, Seat
from games.projections.sight import Sight
from games.records import Table

RECENT_MATCHES = 10
SUGGESTIONS = 8


def details(table: Table, sight: Sight) -> dict[str, Any]:
    free = table.free_colours
    own = sight.seat.colour if sight.seat else ""
    return {
        "colours": [
            (value, label, value in free or value == own) for value, label in Colour.choices
        ],
        "suggested": free[0] if free else "",
        "empty_seats": range(len(free)),
        "missing": max(Match.MIN_SEATS - len(table.seats), 0),
        "levels": Level.choices,
        "host": next((player for player in sight.players if player.is_host), None),
        "companions": companions(table, sight.seat.user) if sight.seat and sight.seat.user else [],
    }


def companions(table: Table, user: User) -> list[User]:
    """The people that the user last played with, and who are not at this table."""
    played = user.seats.exclude(colour="").exclude(match=table.match).order_by("-match_id")
    recent = list(played.values_list("match_id", flat=True)[:RECENT_MATCHES])
    here = [
        seat.user_id
        for seat in table.seats + table.former
        if seat.user_id and (seat.colour or seat.was_removed)
    ]
    seats = Seat.objects.filter(match_id__in=recent, user__is_active=True).exclude(colour="")
    others = seats.exclude(user_id__in=here).select_related("user").order_by("-match_id", "pk")
    return list(dict.fromkeys(seat.user for seat in others if seat.user))[:SUGGESTIONS]
