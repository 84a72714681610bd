"""Figures, and whether they meet their targets."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class Row:
    name: str
    figure: str
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        verdict = self.target and f"{self.target}: {'met' if self.is_met else 'MISSED'}"
        return f"{self.name:<52} {self.figure:<42} {verdict}".rstrip()


def ratio(name: str, seconds: float, against: float, most: float | None = None) -> Row:
    figure = f"{ms(seconds)} / {ms(against)} = {seconds / against:.2f}×"
    if most is None:
        return Row(name, figure)
    return Row(name, figure, f"at most {most}×", seconds / against <= most)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def percentile(samples: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(samples)[ceil(len(samples) * percent / 100) - 1]


def spread(samples: Sequence[float]) -> str:
    if not samples:
        return "none came through"
    return f"{ms(percentile(samples, 50))}, {ms(percentile(samples, 99))} (n={len(samples)})"
