"""Which screen a viewer is on."""

from dataclasses import dataclass
from zlib import crc32

from django.utils.translation import gettext as _

from games.models import State
from games.table.projections.player_view import PlayerView
from games.table.records import Table

CHOOSING = ("sort", "showdown")
BETWEEN_MOVES = ("reveal", "results")


@dataclass(frozen=True)
class Stage:
    """While its key and its viewer stay the same, nothing that the viewer is using is replaced."""

    step: str
    round: int
    resolved: int  # tricks. They are turned over within one stage.
    is_watching: bool = False
    is_locked: bool = False
    viewer: str = ""

    @property
    def name(self) -> str:
        return "watch" if self.is_watching and self.step in CHOOSING else self.step

    @property
    def key(self) -> str:
        return f"{self.step}-{self.round}-{self.resolved}{'-locked' * self.is_locked}"

    @property
    def is_in_play(self) -> bool:
        return self.step in (*CHOOSING, *BETWEEN_MOVES)

    @property
    def is_between_moves(self) -> bool:
        """Whether the viewer has no move to make here. Any clock that runs is the next move's."""
        return self.step in BETWEEN_MOVES

    @property
    def title(self) -> str:
        if self.is_in_play:
            return round_title(self.round)
        return {"standings": _("Match over"), "ended": _("Match ended")}.get(self.step, _("Lobby"))


def round_title(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def choosing_key(round_number: int, resolved: int) -> str:
    """The key of the stage at which the cards that follow these tricks are chosen."""
    return Stage("showdown" if resolved else "sort", round_number, resolved).key


def stage_of(table: Table, view: PlayerView, *, tv: bool = False) -> Stage:
    step, seat = "tv_lobby" if tv and table.match.in_lobby else step_of(view), view.seat
    if view.match.was_given_up and seat is None and step in BETWEEN_MOVES:
        step = "ended"
    return Stage(
        step,
        view.round_number,
        view.resolved,
        is_watching=seat is None,
        is_locked=step in CHOOSING and seat is not None and table.has_moved(seat),
        viewer=_viewer(table, view, step),
    )


def step_of(view: PlayerView) -> str:
    match = view.match
    if match.in_lobby:
        return "lobby"
    if match.state == State.CLOSED:
        return "ended"
    if view.has_seen_the_end:
        return "standings"
    if view.is_sorting or view.is_picking:
        return "ended" if match.was_given_up else "sort" if view.is_sorting else "showdown"
    return "reveal" if view.revealed < view.resolved else "results"


def _viewer(table: Table, view: PlayerView, step: str) -> str:
    if view.seat and view.you:
        look = view.you.is_invited if step == "lobby" else f"{view.you.colour}-{view.you.face}"
        return f"{view.seat.pk}-{look}"
    if step not in (*CHOOSING, *BETWEEN_MOVES):
        return ""
    # Nobody is using a watcher's screen, so it is simply replaced when the seats change.
    bench = [(place.user_id, place.next_since) for place in table.bench]
    return str(crc32(repr([view.players, bench]).encode()))
