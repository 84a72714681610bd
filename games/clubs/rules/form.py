"""A member's form, by which playing more never beats playing better."""

from dataclasses import astuple, dataclass
from decimal import ROUND_HALF_UP, Decimal

PAR = 50  # the mean of the points at any table
STARTING_ROUNDS = 50  # five full matches, at par


@dataclass(frozen=True, slots=True)
class Tally:
    """What some matches have brought a member."""

    matches: int = 0
    wins: int = 0
    points: int = 0
    rounds: int = 0
    weighted: int = 0  # each match's points times its rounds

    @classmethod
    def of(cls, rank: int, points: int, rounds: int) -> "Tally":
        return cls(1, int(rank == 1), points, rounds, points * rounds)

    def plus(self, other: "Tally", times: int = 1) -> "Tally":
        return Tally(*(a + times * b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def form(self) -> Decimal:
        """Rounded as it is shown, so that two who look level are level."""
        mean = Decimal(self.weighted + PAR * STARTING_ROUNDS) / (self.rounds + STARTING_ROUNDS)
        return mean.quantize(Decimal("0.1"), ROUND_HALF_UP)
