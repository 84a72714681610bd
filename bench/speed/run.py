"""What one run of the measures was asked for."""

from dataclasses import dataclass


@dataclass
class Run:
    database: str
    is_short: bool
    counts: list[int]  # of tables to try, in place of a search
    held: int | None  # tables that one process holds, once that is known

    def size(self, full: int, *, short: int) -> int:
        return short if self.is_short else full
