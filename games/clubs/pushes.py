"""Works out what each open page of a club lacks, and renders that once a language."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from django.template.loader import render_to_string
from django.utils import translation

from games.clubs.models import Club
from games.clubs.projections.board import Board, Viewer
from games.models import Seat
from games.table.live.messages import Fetch, News, Regions
from games.table.live.regions import OpenPage


@dataclass(eq=False)
class Page(OpenPage):
    code: str  # by which it was opened
    viewer: Viewer  # with no user, for someone who is not a member
    language: str


def updates(club_id: int, pages: Collection[Page]) -> dict[Page, News]:
    club = Club.objects.filter(pk=club_id).first()
    if club is None:
        return dict.fromkeys(pages, Fetch())
    board = Board(club)
    unturned = Seat.objects.filter(
        user__in=board.evening.members, todo=Seat.Todo.MOVE, match__ended_at__isnull=False
    )
    behind = set(
        unturned.filter(match__in=club.matches.values("match")).values_list("user", flat=True)
    )

    @cache
    def rendered(_language: str, name: str, value: object) -> str:
        # regions.js gives each form its own page's token.
        context = {name: value, "club": club, "csrf_token": "-", "zone": ""}
        return render_to_string(f"clubs/regions.html#{name}", context)

    def update(page: Page) -> News | None:
        user, before = page.viewer.user_id, page.shown
        if user in board.evening.members and user not in behind and page.code == club.code:
            page.shown = board.regions(page.viewer)
            if not before and board.evening.table_of(user):
                return Fetch()  # they may have been dealt while their socket was opening
            changed = {
                name: rendered(page.language, name, value)
                for name, value in page.shown.items()
                if before.get(name) != value
            }
            return Regions(changed) if changed else None
        # People who may not see all of this, ask for what they may see.
        page.shown = {"anything": [club.code, board.regions(Viewer()), board.rows("tonight")]}
        return Fetch() if page.shown != before else None

    found = {}
    for page in pages:
        with translation.override(page.language):
            if news := update(page):
                found[page] = news
    return found
