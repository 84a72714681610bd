"""A person at a page: what they can do there, and their own log of it."""

import time
from random import Random

from bench.client.browser import Fields
from bench.client.move import Move, Verdict
from bench.client.table_page import TablePage
from games.rules import CARDS, TRICKS


class Player:
    def __init__(self, page: TablePage, rng: Random) -> None:
        self.page = page
        self.moves: list[Move] = []
        self._rng = rng
        self._hands: dict[str, tuple[int, ...]] = {}

    async def draft(self) -> Verdict:
        fields = {**self._hand_form(self._shuffled()), "time": round(time.time() * 1000)}
        return await self.page.draft(fields)

    async def lock(self) -> Verdict:
        screen = self.page.screen
        # Someone who has to press OK again sends the same cards again.
        cards = self._hands.setdefault(screen.stage, self._shuffled())
        self.moves.append(move := Move("lock", screen.round, screen.open_trick, cards))
        move.verdict = await self.page.submit("lock", self._hand_form(cards))
        return move.verdict

    def reveal_next(self) -> None:
        self._turn_over(self.page.screen.trick + 1, all_at_once=False)

    def reveal_all(self) -> None:
        self._turn_over(self.page.screen.resolved, all_at_once=True)

    def next_round(self) -> None:
        self.moves.append(move := Move("next", *self.page.screen.place))
        self.page.next_round(move)

    def _turn_over(self, trick: int, *, all_at_once: bool) -> None:
        self.moves.append(move := Move("reveal", self.page.screen.round, trick))
        self.page.turn_over(move, all_at_once=all_at_once)

    def _shuffled(self) -> tuple[int, ...]:
        return tuple(self._rng.sample(CARDS, 1 if self.page.screen.showdown else TRICKS))

    def _hand_form(self, cards: tuple[int, ...]) -> Fields:
        screen = self.page.screen
        return {
            "seat": str(screen.seat),
            "round": str(screen.round),
            "showdown": str(screen.showdown),
            "cards": ",".join(map(str, cards)),
        }
