"""Watchers' requests for seats, as far as the table itself settles them. For use under its lock."""

from games import site_time
from games.models import SeatRequest
from games.table.actions import clock
from games.table.events import Events, SeatsChanged
from games.table.records import Table, asking
from games.table.venue import venues


def lapse_if_due(table: Table) -> Events:
    """Every request gets an answer: at the latest when it is too old, or its seat is gone."""
    lapsed = [request for request in table.requests if not _stands(table, request)]
    for request in lapsed:
        close(table, request, SeatRequest.Answer.LAPSED)
    if table.match.asked_at and not table.requests:
        note_oldest(table)  # the asker's account was cleared away, and the request with it
    return [SeatsChanged()] if lapsed else []


def close(table: Table, request: SeatRequest, answer: SeatRequest.Answer) -> None:
    request.answer = answer
    request.save(update_fields=["answer"])
    table.requests.remove(request)
    note_oldest(table)


def note_oldest(table: Table) -> None:
    table.match.asked_at = table.requests[0].created_at if table.requests else None
    table.match.save(update_fields=["asked_at"])


def _stands(table: Table, request: SeatRequest) -> bool:
    seats = asking.seats_to_claim(table) if request.is_own else asking.seats_to_ask_for(table)
    return (
        any(seat.pk == request.seat_id for seat in seats)
        and request.user.is_active
        and table.row_of(request.user) is None
        and venues().seated_elsewhere(table.match, request.user) is None
        and site_time.now() < clock.request_ends(table.match, request.created_at)
    )
