"""Figures, and whether they meet their targets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True)
class Row:
    name: str
    figure: str = ""
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        verdict = self.target and f"{self.target}: {'met' if self.is_met else 'MISSED'}"
        return f"{self.name:<58} {self.figure:<40} {verdict}".rstrip()


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def kb(size: float) -> str:
    return f"{size / 1e3:.1f} kB"


def mb(size: float) -> str:
    return f"{size / 1e6:.1f} MB"


def limited(name: str, figure: float, most: float, show: Callable[[float], str] = str) -> Row:
    return Row(name, show(figure), f"at most {show(most)}", figure <= most)


def ratio(
    name: str, figure: float, against: float, most: float, show: Callable[[float], str] = ms
) -> Row:
    shown = f"{show(figure)} / {show(against)}"
    if against > 0:
        shown += f" = {figure / against:.2f}×"
    return Row(name, shown, f"at most {most:.3g}×", against > 0 and figure / against <= most)


def percentile(samples: Sequence[float], percent: int) -> float:
    """By nearest rank, so it is always a value that was seen."""
    return sorted(samples)[ceil(len(samples) * percent / 100) - 1]


def spread(samples: Sequence[float]) -> str:
    """The median and the 99th percentile."""
    if not samples:
        return "none came through"
    return f"{ms(percentile(samples, 50))}, {ms(percentile(samples, 99))} (n={len(samples)})"
