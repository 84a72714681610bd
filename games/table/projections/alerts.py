"""What a player should be told about the table, whichever screen they are on."""

from dataclasses import dataclass

from accounts.models import User
from accounts.notifications import outbox
from games.models import HouseRule, Invitation, Seat, SeatRequest, State
from games.rules.clock import Stopped, Waiting
from games.table.projections import series
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player, names_at
from games.table.records import Table, asking, waits
from games.table.venue import venues


@dataclass(frozen=True)
class Request:
    asker: User
    name: str  # the asker's, at this table
    seat: Player
    is_own: bool
    is_vouched_for: bool
    has_a_seconder: bool


@dataclass(frozen=True)
class Alerts:
    requests: list[Request]
    is_behind: bool
    is_deserted: bool
    may_resume: bool
    departures: list[tuple[Seat, str]]  # each with its player's name
    declined: list[User]
    silent: list[User]  # whose invitation lapsed, if the challenge is off
    is_short: bool
    is_forming: bool  # the line-up can still change, and the callout about it shows
    has_a_free_colour: bool  # which the viewer could still pick
    not_live_yet: list[Player]  # who have yet to press "Play live"
    score: series.Score | None
    untold: list[Player]
    claimable: list[Player]
    to_learn: tuple[HouseRule, ...]


def alerts(table: Table, view: PlayerView) -> Alerts:
    match, seat = table.match, view.seat
    untold = _untold(table, view)
    is_open = match.is_challenge or match.clock == Waiting() or untold
    is_forming = bool(seat and match.is_forming and is_open)
    return Alerts(
        requests=[
            _request(table, view, each) for each in table.requests if _answers(table, view, each)
        ],
        is_behind=_is_behind(table, view),
        is_deserted=_is_deserted(table, view),
        may_resume=bool(seat and (waits.may_anyone_resume(table) or seat is table.host)),
        departures=_departures(table),
        declined=_stayed_out(table, Invitation.Answer.DECLINED)
        if is_forming or not match.has_begun
        else [],
        silent=_stayed_out(table, Invitation.Answer.LAPSED) if match.state == State.CLOSED else [],
        is_short=table.is_short,
        is_forming=is_forming and match.is_playing,
        has_a_free_colour=match.is_forming and bool(table.free_colours),
        not_live_yet=_not_live_yet(table, view),
        score=series.score(view) if is_forming else None,
        untold=untold,
        claimable=[] if seat else [view.player(each) for each in asking.free_to_claim(table)],
        to_learn=match.named_house_rules if match.house_rules and _is_new(table, view) else (),
    )


def _is_new(table: Table, view: PlayerView) -> bool:
    """Whether the viewer may have yet to sort their first hand here."""
    if table.match.is_forming:
        return True
    if view.seat is None or view.has_seen_the_end or table.match.was_given_up:
        return False
    return table.has_changed_hands(view.seat, view.round_number)


def _departures(table: Table) -> list[tuple[Seat, str]]:
    gone = {seat.user: seat for seat in table.seats + table.former if seat.has_left and seat.user}
    called = names_at(table, list(gone)) if gone else {}
    return [(gone[user], name) for user, name in called.items()]


def _not_live_yet(table: Table, view: PlayerView) -> list[Player]:
    match = table.match
    is_offered = match.is_playing and match.clock == Waiting() and not match.is_slow
    if not (is_offered and view.seat) or table.is_last_round_played:
        return []
    return [view.player(seat) for seat in table.people if not seat.is_ready]


def _stayed_out(table: Table, answer: Invitation.Answer) -> list[User]:
    """The people whose invitation ended so, and who have not joined since."""
    ended = table.match.invitations.filter(answer=answer).select_related("to").order_by("pk")
    return list(dict.fromkeys(each.to for each in ended if not table.seat_of(each.to)))


def _is_deserted(table: Table, view: PlayerView) -> bool:
    """Whether to say that the clock has stopped.

    Only a viewer who is asked to move is told. Anyone else could guess that a showdown follows.
    """
    has_stopped = table.match.is_playing and table.match.clock == Stopped()
    return has_stopped and (view.is_sorting or view.is_picking)


def _is_behind(table: Table, view: PlayerView) -> bool:
    """Whether a later round than the viewer's has been played without them."""
    if view.seat is None or not table.match.has_begun:
        return False
    is_table_ahead = not table.match.turns_together or table.furthest()[0] > view.round_number
    return is_table_ahead and table.rounds_resolved > view.round_number


def _answers(table: Table, view: PlayerView, request: SeatRequest) -> bool:
    is_asked = view.seat in asking.answerers(table, request)
    return is_asked and venues().seated_elsewhere(table.match, request.user) is None


def _request(table: Table, view: PlayerView, request: SeatRequest) -> Request:
    seat = next(player for player in view.players if player.seat_id == request.seat_id)
    name = names_at(table, [*table.company, request.user])[request.user]
    assert view.seat
    is_vouched_for = request.vouched_by_id is not None
    has_a_seconder = bool(asking.seconders(table, request, view.seat.pk))
    return Request(request.user, name, seat, request.is_own, is_vouched_for, has_a_seconder)


def _untold(table: Table, view: PlayerView) -> list[Player]:
    """The players whom no mail or push reaches, for the host of a slow match that is forming."""
    if not (table.match.is_slow and view.you and view.you.is_host and table.match.is_forming):
        return []
    others = [seat for seat in table.people if seat is not view.seat]
    return [view.player(seat) for seat in others if seat.user and not outbox.reaches(seat.user)]
