"""What a table's page shows, as far as its player needs to know."""

from dataclasses import dataclass

from games.rules import TRICKS


@dataclass(frozen=True)
class Screen:
    stage: str  # such as "sort-17-3-0-locked": name, seat, round, tricks played
    colour: str
    trick: int = 0  # the one that lies face up

    @property
    def name(self) -> str:
        return self.stage.split("-")[0]

    @property
    def seat(self) -> int:
        return int(self.stage.split("-")[1])

    @property
    def round(self) -> int:
        return int(self.stage.split("-")[2])

    @property
    def open_trick(self) -> int:
        """The first trick that the cards being chosen are for."""
        return int(self.stage.split("-")[3]) + 1

    @property
    def showdown(self) -> int:
        return max(self.open_trick - TRICKS, 0)

    @property
    def awaits_cards(self) -> bool:
        return self.name in ("sort", "showdown") and not self.stage.endswith("-locked")
