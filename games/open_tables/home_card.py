from dataclasses import dataclass

from games.home_cards import HomeCard, Visitor
from games.models import Match, Pace, Seat, State
from games.open_tables.actions import LIVE
from games.table.views.starting import may_meet_strangers


@dataclass(frozen=True)
class OpenTablesCard(HomeCard):
    template = "open_tables/home_card.html"
    starts_play = True
    faces: list[str]  # of the others who wait where "Find a table" leads
    length: int
    pace: Pace


def card(visitor: Visitor) -> OpenTablesCard | None:
    if not may_meet_strangers(visitor.user):
        return None
    # From the few listed matches. With a join, SQLite goes through every seat.
    lobbies = Match.objects.filter(is_listed=True, has_host=False, state=State.LOBBY)
    waiting = Seat.objects.filter(match__in=lobbies, seen_at__isnull=False)
    others = waiting.exclude(user=visitor.user).order_by("joined_at", "pk")
    faces = list(others.values_list("user__face", flat=True))
    return OpenTablesCard(faces, LIVE["length"], Pace(LIVE["pace"]))
