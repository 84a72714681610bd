"""An entry in a player's own log."""

from dataclasses import dataclass

# Whether the server took a move. None while, or if, no answer says.
Verdict = bool | None


@dataclass
class Move:
    action: str  # "lock", "reveal" or "next"
    round: int
    trick: int = 0  # the first that a lock is for, or the last that another move turns over
    cards: tuple[int, ...] = ()
    verdict: Verdict = None

    @property
    def leads_to(self) -> tuple[int, int]:
        """The cursor that reports it."""
        return (self.round + 1, 0) if self.action == "next" else (self.round, self.trick)

    @property
    def is_acknowledged(self) -> bool:
        return self.verdict is True
