"""Friends who play one match after another, and never reload a page."""

import asyncio
import time
from dataclasses import dataclass, field
from random import Random

from bench.client.browser import Browser, Fields
from bench.client.clock import Clock
from bench.client.player import Player
from bench.client.table_page import TablePage
from bench.client.wire import Response
from bench.site.hosting import Site
from games.bots import LEVELS

SEATS = 6
PACE = 90
STUCK_AFTER = 60  # seconds in which no screen at the table moves on
LONGEST_THOUGHT = 0.3
RESEND_AFTER = 1.5


@dataclass
class MatchLog:
    """A match as its players know it."""

    length: int
    code: str = ""
    players: dict[str, Player] = field(default_factory=dict)  # by username
    unloaded: list[str] = field(default_factory=list)  # whose page has yet to arrive
    is_stuck: bool = False

    def screens(self) -> list[str]:
        screens = [player.page.screen for player in self.players.values()]
        return [f"{screen.stage}/{screen.trick}" for screen in screens] + self.unloaded


class Party:
    def __init__(self, site: Site, names: list[str], rng: Random) -> None:
        self.browsers = {name: Browser(site.address) for name in names}
        self._host = names[0]
        self._rng = rng

    async def sign_up(self) -> None:
        for name, browser in self.browsers.items():
            await browser.get("/accounts/signup/")
            account = {"username": name, "password": f"ten cards for {name}"}
            if (await browser.post("/accounts/signup/", account)).status != 302:
                raise RuntimeError(f"{name} could not sign up.")

    async def play(self, log: MatchLog) -> None:
        playing = asyncio.create_task(self._play(log))
        seen, since = log.screens(), time.monotonic()
        while not playing.done():
            await asyncio.wait([playing], timeout=1)
            if log.screens() != seen:
                seen, since = log.screens(), time.monotonic()
            elif time.monotonic() - since > STUCK_AFTER:
                log.is_stuck = True
                playing.cancel()
                await asyncio.wait([playing])
        if not log.is_stuck:
            playing.result()

    async def _play(self, log: MatchLog) -> None:
        await self._gather(log)
        await asyncio.gather(*(self._attend(name, log) for name in self.browsers))

    async def _gather(self, log: MatchLog) -> None:
        host, *friends = self.browsers.values()
        created = await _insist(host, "/new/", {"rounds": log.length, "pace": PACE})
        path = created.headers["location"]
        log.code = path.split("/")[2]
        for friend in friends:
            await _insist(friend, f"{path}join/", {})

    async def _attend(self, name: str, log: MatchLog) -> None:
        log.unloaded.append(name)
        async with TablePage.opened(self.browsers[name], log.code, Clock()) as page:
            log.unloaded.remove(name)
            player = log.players[name] = Player(page, self._rng)
            while page.screen.name != "standings":
                await self._act(player, is_host=name == self._host)
                await asyncio.sleep(self._rng.uniform(0, LONGEST_THOUGHT))

    async def _act(self, player: Player, *, is_host: bool) -> None:
        page, screen, chance = player.page, player.page.screen, self._rng.random()
        match screen.name:
            case "lobby" if is_host:
                await self._fill_and_start(page)
            case "sort" | "showdown" if screen.awaits_cards and not _has_locked(player):
                await (player.draft() if chance < 0.4 else player.lock())
            case "reveal" if screen.trick == screen.resolved:
                page.carry_on()
            case "reveal" if chance < 0.8:
                player.reveal_next()
            case "reveal":
                player.reveal_all()
            case "results":
                player.next_round()

    async def _fill_and_start(self, page: TablePage) -> None:
        # Only the refusal proves that the table is full: a lost reply may have added a bot or not.
        level = {"level": self._rng.choice(list(LEVELS))}
        if (await page.browser.post(f"{page.path}add-bot/", level)).status == 409:
            await page.submit("start", {})


def _has_locked(player: Player) -> bool:
    """An acknowledged hand is never sent again, since that would cover up its loss."""
    screen = player.page.screen
    locks = [move for move in player.moves if move.action == "lock" and move.is_acknowledged]
    return any((move.round, move.trick) == (screen.round, screen.open_trick) for move in locks)


async def _insist(browser: Browser, path: str, fields: Fields) -> Response:
    """Submit a plain form until it leads somewhere."""
    while (response := await browser.post(path, fields)).status != 302:
        await asyncio.sleep(RESEND_AFTER)
    return response
