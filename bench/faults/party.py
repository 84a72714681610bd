"""Friends who play one match after another, and never reload a page."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random

import httpx

from bench.client.browser import Browser
from bench.client.page import RESEND_AFTER, Page
from bench.client.player import Player
from bench.site.hosting import Site
from games.bots import LEVELS
from games.rules import TRICKS

SEATS = 6
PACE = 90
STUCK_AFTER = 60  # seconds on one screen; less than PACE, so that no stand-in can hide it
LONGEST_THOUGHT = 0.3


@dataclass
class MatchLog:
    """A match as its players know it."""

    length: int
    code: str = ""
    players: dict[str, Player] = field(default_factory=dict)  # by username
    complaints: list[str] = field(default_factory=list)


class Party:
    def __init__(self, site: Site, names: list[str], rng: Random) -> None:
        self.browsers = {name: Browser(site) for name in names}
        self._host = names[0]
        self._rng = rng

    async def sign_up(self) -> None:
        for name, browser in self.browsers.items():
            await browser.get("/accounts/signup/")
            account = {"username": name, "password": f"ten cards for {name}"}
            if (await browser.post("/accounts/signup/", account)).status_code != 302:
                raise RuntimeError(f"{name} could not sign up.")

    async def play(self, log: MatchLog) -> None:
        try:
            async with asyncio.timeout(STUCK_AFTER):
                await self._gather(log)
        except TimeoutError:
            log.complaints.append("stuck before everyone had a seat")
            return
        await asyncio.gather(*(self._attend(name, log) for name in self.browsers))

    async def _gather(self, log: MatchLog) -> None:
        host, *friends = self.browsers.values()
        created = await _insist(lambda: host.post("/new/", {"rounds": log.length, "pace": PACE}))
        path = created.headers["Location"]
        log.code = path.split("/")[2]
        for friend in friends:
            await _insist(lambda friend=friend: friend.post(f"{path}join/", {}))

    async def _attend(self, name: str, log: MatchLog) -> None:
        try:
            async with (
                asyncio.timeout(STUCK_AFTER) as patience,
                Page.opened(self.browsers[name], log.code) as page,
            ):
                player = log.players[name] = Player(page, self._rng)
                while page.screen.name != "standings":
                    stage = page.screen.stage
                    await self._act(player, is_host=name == self._host)
                    await asyncio.sleep(self._rng.uniform(0, LONGEST_THOUGHT))
                    if page.screen.stage != stage:
                        patience.reschedule(asyncio.get_running_loop().time() + STUCK_AFTER)
        except TimeoutError:
            where = log.players[name].page.screen.stage if name in log.players else "the door"
            log.complaints.append(f"stuck: {name} never got past {where}")

    async def _act(self, player: Player, *, is_host: bool) -> None:
        page, screen, chance = player.page, player.page.screen, self._rng.random()
        match screen.name:
            case "lobby" if is_host:
                await self._fill_and_start(page)
            case "sort" | "showdown" if not (screen.is_locked or _has_locked(player)):
                await (player.draft() if chance < 0.4 else player.lock())
            case "reveal" if screen.trick == TRICKS:
                await player.carry_on()
            case "reveal":
                await (player.reveal_next() if chance < 0.8 else player.reveal_all())
            case "results":
                await player.next_round()

    async def _fill_and_start(self, page: Page) -> None:
        # Only the refusal proves that the table is full: a lost reply may have added a bot or not.
        level = {"level": self._rng.choice(list(LEVELS))}
        if (await page.browser.post(f"{page.path}add-bot/", level)).status_code == 409:
            await page.submit("start", {})


def _has_locked(player: Player) -> bool:
    """An acknowledged hand is never sent again, since that would cover up its loss."""
    screen = player.page.screen
    locks = [move for move in player.moves if move.action == "lock" and move.is_acknowledged]
    return any((move.round, move.trick) == (screen.round, screen.open_trick) for move in locks)


async def _insist(press: Callable[[], Awaitable[httpx.Response]]) -> httpx.Response:
    """Submit a plain form until it leads somewhere."""
    while (response := await press()).status_code != 302:
        await asyncio.sleep(RESEND_AFTER)
    return response
