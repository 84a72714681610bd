"""Which screen a viewer is on."""

from dataclasses import dataclass
from zlib import crc32

from games.models import State
from games.rules import TRICKS
from games.table.projections.player_view import PlayerView
from games.table.records import Table


@dataclass(frozen=True)
class Stage:
    name: str
    key: str  # while this stays the same, nothing that the viewer is using gets replaced
    is_locked: bool = False

    @property
    def is_between_moves(self) -> bool:
        """Whether the viewer has no move to make here. Any clock that runs is the next move's."""
        return self.name in ("reveal", "results")

    @property
    def has_tricks(self) -> bool:
        return self.is_between_moves or self.name == "watch"


def stage_of(table: Table, view: PlayerView, *, tv: bool = False) -> Stage:
    name = _name(table, view, tv=tv)
    seat = view.seat
    is_locked = name in ("sort", "showdown") and seat is not None and table.has_moved(seat)
    # A player turns tricks over within one stage. A watcher's screen is replaced at each.
    progress = 0 if name == "reveal" else len(view.current.tricks)
    parts = [name, seat.pk if seat else "", view.round_number, progress]
    if name == "watch":
        bench = [(place.user_id, place.next_since) for place in table.bench]
        # Nobody is using a watcher's screen, so it is simply replaced when the seats change.
        parts += [view.is_sorting, crc32(repr([view.players, bench]).encode())]
    elif seat and view.you and name != "lobby":
        parts.append(view.you.face)
    if name == "lobby" and seat:
        parts.append(seat.is_invited)
    return Stage(name, "-".join(map(str, parts)) + ("-locked" if is_locked else ""), is_locked)


def _name(table: Table, view: PlayerView, *, tv: bool) -> str:
    match = table.match
    if match.in_lobby:
        return "tv_lobby" if tv else "lobby"
    if match.state == State.CLOSED:
        return "ended"
    if view.has_seen_the_end:
        return "standings"
    is_waited_for = view.is_sorting or view.current.needs_showdown
    if match.was_given_up and (is_waited_for or view.seat is None):
        return "ended"
    if view.seat is None:
        return "watch"
    if is_waited_for:
        return "sort" if view.is_sorting else "showdown"
    return "reveal" if view.revealed < TRICKS else "results"
