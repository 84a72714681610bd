"""What a player should be told about the table, whichever screen they are on."""

from dataclasses import dataclass

from games.models import Seat
from games.projections.sight import Sight
from games.records import Table


@dataclass(frozen=True)
class Alerts:
    requests: list[Seat]
    is_behind: bool
    is_deserted: bool
    departures: list[Seat]


def alerts(table: Table, sight: Sight) -> Alerts:
    return Alerts(
        requests=_seat_requests(table, sight.seat),
        is_behind=_is_behind(table, sight),
        is_deserted=_is_deserted(table, sight),
        departures=[seat for seat in table.seats + table.former if _has_gone(seat)],
    )


def _is_deserted(table: Table, sight: Sight) -> bool:
    """Told only to those who know what the table waits for: it could be a showdown."""
    match = table.match
    has_stopped = match.is_playing and match.pace and len(table.people) > 1 and not match.deadline
    return bool(has_stopped and (sight.is_sorting or sight.current.needs_showdown))


def _has_gone(seat: Seat) -> bool:
    return seat.has_left or seat.status == Seat.Status.DECLINED


def _is_behind(table: Table, sight: Sight) -> bool:
    """Whether a later round than the viewer's has been played without them."""
    after = sight.round_number + 1
    if sight.seat is None or not 1 < after <= table.match.round_number:
        return False
    return after < table.match.round_number or table.latest.tricks > 0


def _seat_requests(table: Table, seat: Seat | None) -> list[Seat]:
    """The bots' seats that latecomers have asked for, if the viewer is the one to answer."""
    if seat is not table.host or not table.match.is_playing:
        return []
    return [other for other in table.seats if other.asked_by_id and other.asked_by]
