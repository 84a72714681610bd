from abc import ABC, abstractmethod
from typing import ClassVar, Self

from games.table.projections.player_view import PlayerView
from games.table.records import Table


class StageScreen(ABC):
    template: ClassVar[str]

    @classmethod
    @abstractmethod
    def of(cls, table: Table, view: PlayerView) -> Self: ...

    @property
    def subtitle(self) -> str:
        """What follows the round's number in the heading."""
        return ""
