"""What a player who has locked can do about the wait."""

from dataclasses import dataclass

from games.records import Table


@dataclass(frozen=True)
class Waiting:
    has_stragglers: bool
    is_short: bool
    may_nudge: bool


def waiting(table: Table) -> Waiting:
    may_nudge = table.match.is_played_over_days and len(table.done) < len(table.people)
    return Waiting(bool(table.stragglers), table.is_short, may_nudge)
