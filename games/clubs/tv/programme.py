"""What is on at a club, read once for all of its televisions."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from django.template.loader import render_to_string

from games import site_time
from games.clubs.league.projections import Ranking
from games.clubs.models import Club
from games.clubs.projections.board import Board
from games.clubs.projections.regions import Here
from games.clubs.projections.scores import Row
from games.clubs.tv import featuring
from games.clubs.tv.featuring import Featured
from games.clubs.tv.glances import Glance
from games.clubs.tv.tickets import Ticket
from games.models import Match
from games.table.records import Table, read_rounds, tables_of
from games.table.views.table_screen import for_television

ROWS, FACES = 8, 12
DENSITIES = {"few": 3, "several": 8, "many": 18}  # the most tables that each has room for


@dataclass(frozen=True)
class Wall:
    """What the television shows while no table is on."""

    name: str
    tonight: list[Row]
    season: list[Row]
    league: Ranking | None  # in the season's place
    here: Here
    count: int

    @classmethod
    def of(cls, club: Club) -> Self:
        board = Board(club)
        here = board.here(FACES)
        tonight, season = (board.rows(span)[:ROWS] for span in ("tonight", "season"))
        return cls(club.name, tonight, season, board.league_table(ROWS), here, here.count)


class Programme:
    """It keeps the tables that it has read, so that a trick at one costs nothing at the others."""

    def __init__(self, club: Club, featured: Featured | None = None) -> None:
        self.club, self.featured = club, featured
        self.glances: list[Glance] = []  # none of a table that is alone
        self.wall: Wall | None = None
        self._known: dict[str, tuple[Table, Glance]] = {}

    @property
    def on(self) -> str:
        return self.featured.code if self.featured else ""

    @property
    def codes(self) -> set[str]:
        return set(self._known)

    def read(self, stale: Collection[str] = ()) -> None:
        """`stale` names the tables that may have changed without a new version."""
        matches = featuring.attended(self.club)
        versions = {code: table.match.version for code, (table, _glance) in self._known.items()}
        changed = [m for m in matches if m.code in stale or versions.get(m.code) != m.version]
        self._known |= {table.match.code: (table, Glance.of(table)) for table in _read(changed)}
        self._known = {match.code: self._known[match.code] for match in matches}

        listed = featuring.listed([table for table, _glance in self._known.values()])
        glances = [self._known[table.match.code][1] for table in listed]
        self.featured = featuring.feature(glances, self.featured, site_time.now())
        self.glances = glances if len(glances) > 1 else []
        self.wall = None if glances else Wall.of(self.club)

    def render_stage(self, ticket: Ticket) -> str:
        venue = ticket.venue(self.club)
        if self.wall:
            link = ticket.link_to(venue.url) if venue else ""
            context = {"wall": self.wall, "venue": venue, "link": link, "tv": True}
            return render_to_string("clubs/tv.html#wall", context)
        table = Table.load(self.on)
        return for_television(table, ticket.link_to(table.match.get_absolute_url()), venue)

    def render_tables(self, *, oob: bool = True) -> str:
        roomy = (name for name, most in DENSITIES.items() if len(self.glances) <= most)
        context = {"glances": self.glances, "density": next(roomy, "hall"), "oob": oob}
        return render_to_string("clubs/glances.html", context | {"featured": self.featured})

    def render_changes(self, before: list[Glance]) -> str:
        """To a page that features the same table."""
        if [glance.code for glance in before] != [glance.code for glance in self.glances]:
            return self.render_tables()
        changed = [new for old, new in zip(before, self.glances, strict=True) if old != new]
        context = {"changed": changed, "featured": self.featured, "oob": True}
        return render_to_string("clubs/glances.html#changed", context)


def _read(matches: list[Match]) -> list[Table]:
    """All at once, except those whose seats can change between two queries."""
    settled = tables_of(match for match in matches if not match.is_forming)
    read_rounds(settled)
    return settled + [Table.load(match.code) for match in matches if match.is_forming]
