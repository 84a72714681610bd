"""A person at a page: what they can do there, and their own log of it."""

import time
from dataclasses import dataclass
from random import Random

from bench.client.browser import Fields
from bench.client.page import Page
from games.rules import CARDS, TRICKS


@dataclass
class Move:
    action: str  # "lock", "reveal" or "next"
    round: int
    trick: int = 0  # the first that a lock is for, or the last that a reveal turns over
    cards: tuple[int, ...] = ()
    is_acknowledged: bool = False


class Player:
    def __init__(self, page: Page, rng: Random) -> None:
        self.page = page
        self.moves: list[Move] = []
        self._rng = rng
        self._hands: dict[str, tuple[int, ...]] = {}

    async def draft(self) -> None:
        """Not sent again if it fails: the next draft, or the lock, replaces it."""
        fields = {**self._hand_form(self._shuffled()), "time": round(time.time() * 1000)}
        await self.page.request("draft/", fields)

    async def lock(self) -> Move:
        screen = self.page.screen
        # Someone who has to press OK again sends the same cards again.
        cards = self._hands.setdefault(screen.stage, self._shuffled())
        move = Move("lock", screen.round, screen.open_trick, cards)
        return await self._make(move, self._hand_form(cards))

    async def reveal_next(self) -> Move:
        screen = self.page.screen
        move = Move("reveal", screen.round, screen.trick + 1)
        return await self._make(move, {"round": move.round, "up_to": move.trick})

    async def reveal_all(self) -> Move:
        move = Move("reveal", self.page.screen.round, TRICKS)
        return await self._make(move, {"round": move.round})

    async def carry_on(self) -> None:
        """Go on from the tenth trick, as the page does by itself after a moment."""
        self.page.refresh()
        await self.page.at_rest()

    async def next_round(self) -> Move:
        move = Move("next", self.page.screen.round)
        return await self._make(move, {"round": move.round})

    async def _make(self, move: Move, fields: Fields) -> Move:
        self.moves.append(move)
        move.is_acknowledged = await self.page.submit(move.action, fields)
        return move

    def _shuffled(self) -> tuple[int, ...]:
        return tuple(self._rng.sample(CARDS, 1 if self.page.screen.showdown else TRICKS))

    def _hand_form(self, cards: tuple[int, ...]) -> Fields:
        screen = self.page.screen
        return {
            "round": screen.round,
            "showdown": screen.showdown,
            "seat": screen.seat,
            "cards": ",".join(map(str, cards)),
        }
