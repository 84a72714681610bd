"""Which number of tables to try next."""

from dataclasses import dataclass
from math import sqrt

GROWTH = 1.5
MOST_TABLES = 300


@dataclass
class Search:
    """Up by half until a step fails, and from then on into the middle of the gap."""

    first: int
    named: list[int]  # in rising order; if there are any, they are tried and nothing else
    held: int = 0
    failed: int | None = None

    @property
    def next_count(self) -> int | None:
        if self.named:
            return None if self.failed else next((n for n in self.named if n > self.held), None)
        if self.failed is None:
            count = min(round(self.held * GROWTH + 0.5) if self.held else self.first, MOST_TABLES)
        else:
            count = round(sqrt(self.held * self.failed)) if self.held else self.failed // 2
        return None if count in (self.held, self.failed) else count

    def note(self, count: int, *, holds: bool) -> None:
        if holds:
            self.held = count
        else:
            self.failed = count

    def __str__(self) -> str:
        return f"{self.held} (not {self.failed})" if self.failed else f"{self.held} or more"
