"""The spread as a picture."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.rules.spread import ORDERS, orders_beaten

HEIGHT = 40  # of the viewBox, in which each total is one wide
LOWEST_BAR = 1  # so that the rare totals show too


def percent(orders: int) -> str:
    """Rounded down, so that it never claims too much."""
    whole = 100 * orders // ORDERS
    return "<1" if orders and not whole else str(whole)


@dataclass(frozen=True)
class Mark:
    """One order's place in the spread."""

    points: int
    percent: str
    is_best: bool
    x: str
    anchor: str  # of its label, which must not leave the picture


@dataclass(frozen=True)
class Picture:
    spread: Mapping[int, int]
    points: int  # the bars before this total are the orders that were beaten

    @property
    def least(self) -> int:
        return min(0, *self.spread)

    @property
    def most(self) -> int:
        return max(self.spread)

    @property
    def width(self) -> int:
        return self.most - self.least + 1

    @property
    def view_box(self) -> str:
        return f"{self.least} 0 {self.width} {HEIGHT}"

    @property
    def beaten(self) -> str:
        return self._bars(range(self.least, self.points))

    @property
    def others(self) -> str:
        return self._bars(range(self.points, self.most + 1))

    @property
    def mark(self) -> Mark:
        across = (self.points - self.least + 0.5) / self.width
        return Mark(
            self.points,
            percent(orders_beaten(self.spread, self.points)),
            is_best=self.points == self.most,
            x=f"{across:.1%}",
            anchor="start" if across < 0.15 else "end" if across > 0.85 else "middle",
        )

    def _bars(self, totals: range) -> str:
        """For an SVG path."""
        scale = HEIGHT / max(self.spread.values())
        heights = {n: max(self.spread[n] * scale, LOWEST_BAR) for n in totals if n in self.spread}
        return "".join(f"M{n + 0.08:g} {HEIGHT}h.84v-{h:.1f}h-.84z" for n, h in heights.items())
