"""How the seats of a table appear to one viewer."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Level, Seat
from games.table.projections.labels import endings, numbered
from games.table.records import Table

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
    ending: str = ""  # shown after the name when that is cut, if another starts alike
    tag: str = ""  # such as "bot" or "guest". A member has none, so nobody else can pass for one.
    level: str = ""
    user_id: int | None = None
    username: str = ""  # for the link to a member's profile
    is_you: bool = False
    may_be_you: bool = False  # they are, or the markup is everyone's, and each page decides
    is_host: bool = False
    is_opener: bool = False
    is_away: bool = False
    is_invited: bool = False
    is_held: bool = False
    is_awaited: bool = False

    @property
    def short_name(self) -> str:
        return _("You") if self.is_you else self.name

    @property
    def is_missing(self) -> bool:
        return self.is_away or self.is_invited

    @property
    def level_name(self) -> str:
        return str(Level(self.level).label) if self.level else ""


@dataclass(frozen=True)
class Benched:
    user: User
    name: str
    is_next: bool


def players(table: Table, viewer: Seat | None, *, for_everyone: bool = False) -> list[Player]:
    host, opener, called = table.host, table.opener, distinct_names(table.seats)
    ends = endings([called[seat.pk] for seat in table.seats])
    return [
        Player(
            seat_id=seat.pk,
            colour=seat.colour,
            name=called[seat.pk],
            face=_face(seat),
            ending=_as_a_double(ending) if seat.double_of_id else ending,
            tag="" if seat is viewer else _tag(seat),
            level="" if table.match.is_daily or seat.double_of_id else seat.level,
            user_id=seat.user_id,
            username=seat.user.username if seat.user and seat.user.has_profile else "",
            is_you=seat is viewer,
            may_be_you=seat.is_held if for_everyone else seat is viewer,
            is_host=seat is host,
            is_opener=seat is opener,
            is_away=seat.is_away and seat is not viewer,
            is_invited=seat.is_invited,
            is_held=seat.is_held,
            is_awaited=seat.is_awaited,
        )
        for seat, ending in zip(table.seats, ends, strict=True)
    ]


def _name(seat: Seat) -> str:
    if seat.double_of:
        return _("%(name)s’s double") % {"name": seat.double_of.name}
    return seat.user.name if seat.user else BOT_NAMES[seat.colour]


def _as_a_double(ending: str) -> str:
    """Or cutting "Ben's double" would leave Ben. A number keeps two that start alike apart."""
    return _("bot") + (ending if ending.startswith("#") else "")


def _face(seat: Seat) -> str:
    return seat.user.face if seat.user else BOT_NAMES[seat.colour].lower()


def _tag(seat: Seat) -> str:
    if seat.user is None:
        return _("bot")
    if seat.has_left:
        return _("removed") if seat.was_removed else _("left")
    return _("guest") if seat.user.is_guest else ""


def distinct_names(seats: list[Seat]) -> dict[int, str]:
    """Each seat's name by its id. Members are numbered first, so that they keep their own name."""
    ordered = sorted(seats, key=lambda seat: (not (seat.user and seat.user.is_member), seat.is_bot))
    return dict(zip((seat.pk for seat in ordered), numbered(map(_name, ordered)), strict=True))


def names_at(table: Table, people: Sequence[User]) -> dict[User, str]:
    """What the table calls these people. Those without a seat are numbered after those with one."""
    seats = distinct_names(table.seats)
    called = {seat.user: seats[seat.pk] for seat in table.seats if seat.user}
    others = [person for person in dict.fromkeys(people) if person not in called]
    names = numbered([*seats.values(), *(person.name for person in others)])
    called |= zip(others, names[len(seats) :], strict=True)
    return {person: called[person] for person in people}


def benched(table: Table) -> list[Benched]:
    called = names_at(table, [place.user for place in table.bench]) if table.bench else {}
    return [Benched(each.user, called[each.user], bool(each.next_since)) for each in table.bench]
