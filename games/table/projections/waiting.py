"""What a player who has locked can do about the wait."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Match
from games.table.projections.inbox import most_urgent
from games.table.projections.player_view import PlayerView
from games.table.projections.players import Player
from games.table.records import Table, waits

TOO_SOON = gettext_lazy(
    "They still have time. If a stand-in plays for them now, the match can count no better for "
    "you than it stands, and brings you no rating. Go on?"
)


@dataclass(frozen=True)
class Waiting:
    awaited: list[Player]  # those who are done too, whom the page hides
    done: list[str]
    is_sealed: bool  # the seat's last holder locked the cards
    has_stragglers: bool
    question: str  # to confirm before going on, if that cannot be undone
    is_short: bool
    may_duel: bool
    may_nudge: bool
    next_match: Match | None  # the most urgent of the others that wait for the viewer


def waiting(table: Table, view: PlayerView, needs_you: list[int]) -> Waiting:
    assert view.seat
    match = table.match
    return Waiting(
        awaited=[player for player in view.players if player.is_awaited and not player.is_you],
        done=table.done,
        is_sealed=table.latest.is_sealed(view.seat),
        has_stragglers=bool(waits.stragglers(table)),
        question=_question(table),
        is_short=table.is_short,
        may_duel=table.could_duel and view.seat is table.host,
        may_nudge=match.is_played_over_days and len(table.done) < len(table.people),
        next_match=most_urgent([other for other in needs_you if other != match.pk]),
    )


def _question(table: Table) -> str:
    if any(seat.pk in waits.still_in_time(table) for seat in waits.stragglers(table)):
        return str(TOO_SOON)
    if any(seat.is_invited for seat in waits.stragglers(table)):
        return _("Whoever has not answered loses their seat. Go on?")
    return ""
