from abc import ABC, abstractmethod
from typing import ClassVar, Self

from games.projections.sight import Sight
from games.records import Table


class StageScreen(ABC):
    template: ClassVar[str]

    @classmethod
    @abstractmethod
    def of(cls, table: Table, sight: Sight) -> Self: ...

    @property
    def subtitle(self) -> str:
        """What follows the round's number in the heading."""
        return ""
