"""What a player should be told about the table, whichever screen they are on."""

from dataclasses import dataclass

from accounts.models import User
from accounts.notifications import outbox
from games.models import Invitation, SeatRequest
from games.projections import series
from games.projections.players import Player
from games.projections.sight import Sight
from games.records import Table


@dataclass(frozen=True)
class Request:
    asker: User
    seat: Player
    is_own: bool


@dataclass(frozen=True)
class Alerts:
    requests: list[Request]
    is_behind: bool
    is_deserted: bool
    departures: list[User]
    declined: list[User]
    is_forming: bool  # and there is something to say about that
    score: series.Score | None
    untold: list[Player]
    claimable: list[Player]


def alerts(table: Table, sight: Sight) -> Alerts:
    match, seat = table.match, sight.seat
    untold = _untold(table, sight)
    is_open = match.is_challenge or match.clock_waits or untold
    is_forming = bool(seat and table.is_forming and is_open)
    return Alerts(
        requests=[_request(sight, each) for each in table.requests if _answers(table, sight, each)],
        is_behind=_is_behind(table, sight),
        is_deserted=_is_deserted(table, sight),
        departures=[s.user for s in table.seats + table.former if s.user and s.has_left],
        declined=_declined(table) if is_forming or match.in_lobby else [],
        is_forming=is_forming and match.is_playing,
        score=series.score(sight) if is_forming else None,
        untold=untold,
        claimable=[] if seat else [sight.player(each) for each in table.seats_to_claim],
    )


def _declined(table: Table) -> list[User]:
    """Without those who have changed their mind."""
    declined = table.match.invitations.filter(answer=Invitation.Answer.DECLINED)
    return [each.to for each in declined.select_related("to") if not table.seat_of(each.to)]


def _is_deserted(table: Table, sight: Sight) -> bool:
    """Told only to those who know what the table waits for: it could be a showdown."""
    match = table.match
    has_a_clock = match.is_playing and match.pace and len(table.people) > 1
    has_stopped = has_a_clock and not (match.deadline or match.clock_waits)
    return bool(has_stopped and (sight.is_sorting or sight.current.needs_showdown))


def _is_behind(table: Table, sight: Sight) -> bool:
    """Whether a later round than the viewer's has been played without them."""
    after = sight.round_number + 1
    if sight.seat is None or not 1 < after <= table.match.round_number:
        return False
    return after < table.match.round_number or table.latest.tricks > 0


def _answers(table: Table, sight: Sight, request: SeatRequest) -> bool:
    return sight.seat is not None and sight.seat is table.host_besides(request.seat_id)


def _request(sight: Sight, request: SeatRequest) -> Request:
    seat = next(player for player in sight.players if player.seat_id == request.seat_id)
    return Request(request.user, seat, request.is_own)


def _untold(table: Table, sight: Sight) -> list[Player]:
    """For the host of a slow match, while it can still be helped: whom no notice would reach."""
    if not (table.match.is_slow and sight.you and sight.you.is_host and table.is_forming):
        return []
    others = [seat for seat in table.people if seat is not sight.seat]
    return [sight.player(seat) for seat in others if seat.user and not outbox.reaches(seat.user)]
