"""One trick of a round, on the felt."""

from dataclasses import dataclass
from typing import Self

from accounts.screen import Screen
from games.review.subject import Subject
from games.table.projections.players import Player
from games.table.projections.tricks import ShownTrick, last_trick


@dataclass(frozen=True)
class Replay(Screen):
    template = "review/replay.html"
    number: int
    shown: ShownTrick
    player: Player
    back: str
    previous: str  # these two are empty at the ends of the round
    following: str
    try_again: str

    @classmethod
    def of(cls, subject: Subject, number: int, trick: int) -> Self:
        result = subject.view.result(number)

        def address(other: int) -> str:
            is_played = 1 <= other <= len(result.tricks)
            return subject.address("review_trick", number, other) if is_played else ""

        return cls(
            number,
            last_trick(result.up_to(trick), subject.players),
            subject.player,
            back=subject.address(),
            previous=address(trick - 1),
            following=address(trick + 1),
            try_again=subject.address("review_round", number),
        )
