"""Play matches while servers, Redis and PostgreSQL crash, and exit non-zero on any fault."""

import asyncio
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from dataclasses import dataclass
from random import Random

from bench.client.browser import Browser
from bench.client.wire import NO_ANSWER
from bench.faults.audit import audit_endings, audit_moves
from bench.faults.havoc import Havoc
from bench.faults.party import SEATS, MatchLog, Party
from bench.site.hosting import Site, hosted

ANSWERS_BETWEEN_CRASHES = (3, 9)  # for each person
FAULTS_SHOWN = 20
EXCEPTION = re.compile(r"^[\w.]+(?:Error|Exception|Timeout)\b.*", re.MULTILINE)


@dataclass(frozen=True)
class Plan:
    """Matches and crashes both go on until there have been enough of both."""

    matches: int
    kills: int
    parties: int
    lengths: tuple[int, ...]


FULL = Plan(matches=200, kills=30, parties=10, lengths=(1, 3))
SHORT = Plan(matches=10, kills=4, parties=5, lengths=(1, 1, 3))


class Trial:
    def __init__(self, site: Site, plan: Plan, rng: Random, *, forgetful: bool) -> None:
        self.site, self.plan, self.rng = site, plan, rng
        self.havoc = Havoc(site, rng, forgetful=forgetful)
        self.parties = [
            # From two people with four bots, to six people.
            Party(site, [f"player-{n}-{seat}" for seat in range(2 + n % (SEATS - 1))], rng)
            for n in range(plan.parties)
        ]
        self.logs: list[MatchLog] = []
        self.faults: set[str] = set()

    async def run(self) -> None:
        assert self.site.stores
        database = self.site.stores[0].url

        async def inspect() -> None:
            self.faults.update(await audit_moves(database, self.logs))

        for party in self.parties:
            await party.sign_up()
        async with asyncio.TaskGroup() as tables:
            for party in self.parties:
                tables.create_task(self._keep_playing(party))
            while not self._is_over:
                await self._let_them_play()
                await self.havoc.strike(inspect)
        await inspect()
        self.faults.update(await audit_endings(database, self.logs))

    @property
    def _is_over(self) -> bool:
        has_failed = bool(self.faults) or any(log.is_stuck for log in self.logs)
        is_enough = len(self.logs) >= self.plan.matches and self.havoc.has_done(self.plan.kills)
        return has_failed or is_enough

    @property
    def _browsers(self) -> list[Browser]:
        return [browser for party in self.parties for browser in party.browsers.values()]

    @property
    def _answers(self) -> int:
        return sum(each.statuses[200] + each.receipts for each in self._browsers)

    async def _let_them_play(self) -> None:
        """Counted in answers and not in seconds, so that a slow machine gets as far."""
        enough = self._answers + len(self._browsers) * self.rng.uniform(*ANSWERS_BETWEEN_CRASHES)
        while self._answers < enough and not self._is_over:
            await asyncio.sleep(0.1)

    async def _keep_playing(self, party: Party) -> None:
        while not self._is_over:
            self.logs.append(log := MatchLog(self.rng.choice(self.plan.lengths)))
            await party.play(log)

    def report(self) -> None:
        moves = [move for log in self.logs for each in log.players.values() for move in each.moves]
        statuses = sum((browser.statuses for browser in self._browsers), Counter[int]())
        unanswered = statuses.pop(NO_ANSWER, 0)
        logged = "".join(server.log.read_text() for server in self.site.servers)
        print(f"Matches:  {len(self.logs)}, on {len(self.site.servers)} processes")
        print(f"Moves:    {sum(move.is_acknowledged for move in moves)} acknowledged")
        print(f"Crashes:  {dict(self.havoc.kills)}")
        print(f"Requests: {unanswered} unanswered, and by status {dict(sorted(statuses.items()))}")
        print(f"Receipts: {sum(browser.receipts for browser in self._browsers)} on sockets")
        print(f"Hung:     {sum(browser.timeouts for browser in self._browsers)} requests")
        print(f"Logged:   {dict(Counter(line[:60] for line in EXCEPTION.findall(logged)))}")
        print(f"Faults:   {len(self.faults)}", *sorted(self.faults)[:FAULTS_SHOWN], sep="\n  ")


async def main() -> int:
    parser = ArgumentParser(prog="python -m bench.faults", description=__doc__)
    parser.add_argument("--short", action="store_true", help="under a minute, for CI")
    parser.add_argument("--processes", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--forgetful",
        action="store_true",
        help="crash only a PostgreSQL that confirms commits early, to see the audit fail",
    )
    options = parser.parse_args()
    async with hosted("postgres", options.processes, forgetful=options.forgetful) as site:
        plan = SHORT if options.short else FULL
        trial = Trial(site, plan, Random(options.seed), forgetful=options.forgetful)
        await trial.run()
        trial.report()
    return 1 if trial.faults else 0


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
