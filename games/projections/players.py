"""How the seats of a table appear to one viewer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts import names
from games.models import Level, Seat
from games.projections.labels import NARROW, WIDE, shortened
from games.records import Table

# Each has a face of that name.
BOT_NAMES = {
    "white": "Chalk",
    "blue": "Bolt",
    "yellow": "Fizz",
    "purple": "Plum",
    "red": "Rusty",
    "green": "Gizmo",
}


@dataclass(frozen=True)
class Player:
    seat_id: int
    colour: str
    name: str
    face: str
    labels: tuple[str, str]  # the name where there is little room, and where there is some
    tag: str = ""  # such as "bot" or "guest". A member has none, so nobody else can pass for one.
    level: str = ""
    user_id: int | None = None
    username: str = ""  # for the link to a member's profile
    is_you: bool = False
    is_host: bool = False
    is_away: bool = False
    is_invited: bool = False
    is_held: bool = False
    is_awaited: bool = False

    @property
    def short_name(self) -> str:
        return _("You") if self.is_you else self.name

    @property
    def level_name(self) -> str:
        return str(Level(self.level).label) if self.level else ""


def players(table: Table, viewer: Seat | None) -> list[Player]:
    host, called = table.host, distinct_names(table.seats)
    full_names = tuple(called[seat.pk] for seat in table.seats)
    short = zip(shortened(full_names, NARROW), shortened(full_names, WIDE), strict=True)
    return [
        Player(
            seat_id=seat.pk,
            colour=seat.colour,
            name=called[seat.pk],
            face=_face(seat),
            labels=labels,
            tag="" if seat is viewer else _tag(seat),
            level="" if table.match.is_daily or seat.double_of_id else seat.level,
            user_id=seat.user_id,
            username=seat.user.username if seat.user and seat.user.has_profile else "",
            is_you=seat is viewer,
            is_host=seat is host,
            is_away=seat.is_away and seat is not viewer,
            is_invited=seat.is_invited,
            is_held=seat.is_held,
            is_awaited=seat.is_awaited,
        )
        for seat, labels in zip(table.seats, short, strict=True)
    ]


def _name(seat: Seat) -> str:
    if seat.double_of:
        return _("%(name)s’s double") % {"name": seat.double_of.name}
    return seat.user.name if seat.user else BOT_NAMES[seat.colour]


def _face(seat: Seat) -> str:
    person = seat.user or seat.double_of
    return person.face if person else BOT_NAMES[seat.colour].lower()


def _tag(seat: Seat) -> str:
    if seat.user is None or seat.has_left:
        return _("bot") if seat.user is None else _("left")
    return _("guest") if seat.user.is_guest else ""


def distinct_names(seats: list[Seat]) -> dict[int, str]:
    """Sam, Sam 2, Sam 3. Members go first, so that they always keep their own name."""
    called: dict[int, str] = {}
    taken = set()
    for seat in sorted(
        seats, key=lambda seat: (not (seat.user and seat.user.is_member), seat.is_bot)
    ):
        name = plain = _name(seat)
        number = 1
        while (key := names.key(name)) in taken:
            number += 1
            name = f"{plain} {number}"
        called[seat.pk] = name
        taken.add(key)
    return called
