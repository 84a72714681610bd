"""What one run of the measures was asked for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Run:
    database: str
    is_short: bool
    counts: list[int]  # of tables to try, in place of the usual ones

    def size(self, full: int, *, short: int) -> int:
        return short if self.is_short else full
