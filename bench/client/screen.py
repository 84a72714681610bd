"""What a table's page shows, as far as its player needs to know."""

from dataclasses import dataclass

from games.rules import TRICKS

Place = tuple[int, int]  # a round, and how many of its tricks are turned over


@dataclass(frozen=True)
class Screen:
    stage: str = ""  # such as "sort-3-0-locked": step, round, tricks resolved
    viewer: str = ""
    colour: str = ""  # a watcher has none
    trick: int = 0  # the last that was turned over

    @property
    def name(self) -> str:
        return self.stage.split("-")[0]

    @property
    def round(self) -> int:
        return int(self.stage.split("-")[1])

    @property
    def resolved(self) -> int:
        return int(self.stage.split("-")[2])

    @property
    def place(self) -> Place:
        return self.round, self.trick

    @property
    def seat(self) -> int:
        return int(self.viewer.split("-")[0])

    @property
    def open_trick(self) -> int:
        """The first trick that the cards being chosen are for."""
        return self.resolved + 1

    @property
    def showdown(self) -> int:
        return max(self.open_trick - TRICKS, 0)

    @property
    def awaits_cards(self) -> bool:
        is_choosing = bool(self.colour) and self.name in ("sort", "showdown")
        return is_choosing and not self.stage.endswith("-locked")
