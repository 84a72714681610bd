"""What it takes to get in: the link to pass on, and the forms of someone without a seat."""

from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlsplit

from django.http import HttpRequest

from accounts import addresses
from accounts.guests import current_user
from games.models import BenchPlace, Seat, SeatRequest
from games.table.forms.seats import JoinForm
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Benched, benched
from games.table.records import Table, asking
from games.table.views.starting import may_meet_strangers


@dataclass(frozen=True)
class Joining:
    row: Seat | None  # the viewer's, even if they have left it
    bench: list[Benched]
    link: str = ""
    may_find: bool = False  # whether the site offers them open tables
    form: JoinForm | None = None
    suggested_colour: str = ""
    chosen_colour: str = ""
    has_free_seat: bool = False
    has_bots_seat: bool = False
    request: SeatRequest | None = None  # their latest
    place: BenchPlace | None = None

    @classmethod
    def of(cls, request: HttpRequest, table: Table, view: PlayerView) -> Self:
        user, match = current_user(request), table.match
        bench = benched(table) if match.has_a_bench else []
        ways = cls(table.row_of(user), bench, may_find=may_meet_strangers(user))
        if match.in_lobby or match.is_finished or view.seat is None:
            ways = replace(ways, link=addresses.shared_url(request, match.get_absolute_url()))
        if ways.row or not match.has_a_bench:
            return ways
        sent = request.POST if request.method == "POST" else request.GET
        typed = {"name": sent["name"]} if "name" in sent else None
        # A colour that they chose themselves stays chosen, as long as it is free.
        colour = sent.get("colour", "")
        is_chosen = colour != sent.get("suggested") and colour in table.free_colours
        return replace(
            ways,
            form=JoinForm(user=user, initial=typed),
            suggested_colour=table.colour_for(user),
            chosen_colour=colour if is_chosen else "",
            has_free_seat=match.takes_newcomers and bool(table.free_seats),
            has_bots_seat=bool(asking.free_to_ask_for(table)),
            request=match.requests.filter(user=user).last() if user else None,
            place=table.bench_place_of(user),
        )

    @property
    def link_is_local(self) -> bool:
        return addresses.is_local(urlsplit(self.link).hostname or "")

    @property
    def next_up(self) -> list[Benched]:
        return [place for place in self.bench if place.is_next]
