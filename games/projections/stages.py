"""Which screen a viewer is on."""

from dataclasses import dataclass
from zlib import crc32

from games.models import Match
from games.projections.sight import Sight
from games.records import Table
from games.rules import TRICKS


@dataclass(frozen=True)
class Stage:
    name: str
    key: str  # while this stays the same, nothing that the viewer is using gets replaced
    is_locked: bool = False

    @property
    def is_between_moves(self) -> bool:
        """Nothing here can be hurried, and the clock that runs is the next move's."""
        return self.name in ("reveal", "results")

    @property
    def has_tricks(self) -> bool:
        return self.is_between_moves or self.name == "watch"


def stage_of(table: Table, sight: Sight, *, tv: bool = False) -> Stage:
    name = _name(table, sight, tv=tv)
    seat = sight.seat
    is_locked = name in ("sort", "showdown") and seat is not None and table.has_moved(seat)
    # A player turns tricks over within one stage. A watcher's screen is replaced at each.
    progress = 0 if name == "reveal" else len(sight.current.tricks)
    parts = [name, seat.pk if seat else "", sight.round_number, progress]
    if name == "watch":
        bench = [(place.user_id, place.next_since) for place in table.bench]
        # Nobody is using a watcher's screen, so it is simply replaced when the seats change.
        parts += [sight.is_sorting, crc32(repr([sight.players, bench]).encode())]
    elif seat and sight.you and name != "lobby":
        parts.append(sight.you.face)
    if name == "lobby" and seat:
        parts.append(seat.is_invited)
    return Stage(name, "-".join(map(str, parts)) + ("-locked" if is_locked else ""), is_locked)


def _name(table: Table, sight: Sight, *, tv: bool) -> str:
    match = table.match
    if match.in_lobby:
        return "tv_lobby" if tv else "lobby"
    if match.state == Match.State.CLOSED:
        return "ended"
    if sight.has_seen_the_end:
        return "standings"
    is_waited_for = sight.is_sorting or sight.current.needs_showdown
    if match.was_given_up and (is_waited_for or sight.seat is None):
        return "ended"
    if sight.seat is None:
        return "watch"
    if is_waited_for:
        return "sort" if sight.is_sorting else "showdown"
    return "reveal" if sight.revealed < TRICKS else "results"
