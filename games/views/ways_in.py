"""What it takes to get in: the link to pass on, and the forms of someone without a seat."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlsplit

from django.http import HttpRequest

from accounts import addresses
from accounts.guests import current_user
from games.forms import JoinForm, NameForm
from games.models import Seat
from games.projections.sight import Sight
from games.records import Table


@dataclass(frozen=True)
class WaysIn:
    row: Seat | None  # the viewer's, even if they have left it
    link: str = ""
    form: NameForm | None = None
    suggested_colour: str = ""
    chosen_colour: str = ""
    has_asked: bool = False

    @classmethod
    def of(cls, request: HttpRequest, table: Table, sight: Sight) -> Self:
        user, match = current_user(request), table.match
        ways = cls(table.row_of(user))
        if match.in_lobby or sight.seat is None:
            ways = replace(ways, link=addresses.shared_url(request, match.get_absolute_url()))
        if sight.seat:
            return ways
        sent = request.POST if request.method == "POST" else request.GET
        typed = {"name": sent["name"]} if "name" in sent else None
        # A colour that they chose themselves stays chosen, as long as it is free.
        colour = sent.get("colour", "")
        is_chosen = colour != sent.get("suggested") and colour in table.free_colours
        return replace(
            ways,
            form=(JoinForm if match.in_lobby else NameForm)(user=user, initial=typed),
            suggested_colour=table.colour_for(user),
            chosen_colour=colour if is_chosen else "",
            has_asked=any(user and seat.asked_by_id == user.pk for seat in table.seats),
        )

    @property
    def link_is_local(self) -> bool:
        return addresses.is_local(urlsplit(self.link).hostname or "")
