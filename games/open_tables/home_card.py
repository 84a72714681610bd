from dataclasses import dataclass

from games.home_cards import HomeCard, Visitor
from games.models import Pace, Seat, State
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
    waiting = Seat.objects.filter(
        match__is_listed=True,
        match__has_host=False,
        match__state=State.LOBBY,
        seen_at__isnull=False,
    ).exclude(user=visitor.user)
    faces = list(waiting.order_by("pk").values_list("user__face", flat=True))
    return OpenTablesCard(faces, LIVE["length"], Pace(LIVE["pace"]))
