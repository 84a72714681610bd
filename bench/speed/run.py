"""What one run of the measures was asked for."""

from dataclasses import dataclass

from bench.site.releases import Release


@dataclass
class Run:
    releases: list[Release]  # today's first, and then 1.0.0 if there is one to compare with
    database: str
    is_short: bool
    counts: list[int]  # of tables to try, in place of a search
    held: int | None  # tables that one process of today's code holds, once that is known

    def size(self, full: int, *, short: int) -> int:
        return short if self.is_short else full
