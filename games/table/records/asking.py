"""Which seats a watcher can ask for, and who answers them."""

from games.models import Seat, SeatRequest
from games.table.records.table import Table


def seats_to_ask_for(table: Table) -> list[Seat]:
    """Those that a bot plays, the ones that nobody will want back first."""
    match = table.match
    if not (match.is_playing and match.has_host) or match.is_solo or table.is_last_round_played:
        return []
    seats = [seat for seat in table.seats if not seat.is_awaited and seat is not table.opener]
    return sorted(seats, key=lambda seat: seat.is_held)


def seats_to_claim(table: Table) -> list[Seat]:
    """Those of guests who may have lost their browser, if someone is left to vouch for them."""
    return [
        seat
        for seat in (table.people if table.match.is_playing else [])
        if seat.user and seat.user.is_guest and seat.is_away and table.host_besides(seat.pk)
    ]


def free_to_ask_for(table: Table) -> list[Seat]:
    return _unasked(table, seats_to_ask_for(table))


def free_to_claim(table: Table) -> list[Seat]:
    return _unasked(table, seats_to_claim(table))


def _unasked(table: Table, seats: list[Seat]) -> list[Seat]:
    """Those of these seats for which no request is open."""
    asked = {request.seat_id for request in table.requests}
    return [seat for seat in seats if seat.pk not in asked]


def seconders(table: Table, request: SeatRequest, first: int) -> list[Seat]:
    """Who else can say that a guest is who they claim to be, after the seat with this id."""
    others = (seat for seat in table.people if seat.pk not in (first, request.seat_id))
    return [seat for seat in others if seat.is_awaited and not seat.is_invited]


def answerers(table: Table, request: SeatRequest) -> list[Seat]:
    if request.vouched_by_id:
        return seconders(table, request, request.vouched_by_id)
    host = table.host_besides(request.seat_id)
    return [host] if host else []
