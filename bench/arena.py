"""Play the bots against scripted opponents, and exit non-zero if a target is missed.

With thorns there are two kinds of opponent: the unaware play as in the usual game, and the aware
guard the thorns and count their points.

A shared first place always counts against the bots: as a loss where a bot's wins are counted, and
as a win where its challenger's are. Intervals are Wilson's, at 95%.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, sqrt
from random import Random
from statistics import NormalDist, mean, quantiles

from bench.matches import Entrant, Timings, play_match
from bench.reference_players import HELD_OUT, REFERENCE, UNLISTED, Player, saver
from bench.tactics import TACTICS, THORN_TACTICS
from bench.thorn_players import AWARE, AWARE_HELD_OUT
from games.bots import LEVELS

LONE_TARGETS = {3: 0.97, 4: 0.95, 6: 0.90}  # the least that one hard bot must win, by seats
CHALLENGER_TARGET = 0.25  # the most that a reference player may win against three hard bots
LADDER_TARGETS = {"easy": (0.60, 1.0), "normal": (0.30, 0.40), "hard": (0.0, 0.10)}  # for a saver
TACTIC_TARGET = 0.18  # the most that the best simple tactic may win against three hard bots
THORN_TACTIC_TARGET = 0.20  # the same, with thorns
DUEL_TARGET = 0.90  # the least that a hard bot must win
THORNS_TARGET = 0.75  # the same, at four seats with thorns
# The search for a tactic: how many survive each heat, and what share of a row's matches it has.
# The first heat is so short that it can miss a slightly better one.
HEATS = ((24, 0.01), (6, 0.04), (2, 0.16))


@dataclass(frozen=True, slots=True)
class WinRate:
    wins: int
    matches: int

    @property
    def share(self) -> float:
        return self.wins / self.matches

    @property
    def interval(self) -> tuple[float, float]:
        z = NormalDist().inv_cdf(0.975)
        middle = self.wins + z**2 / 2
        spread = z * sqrt(self.wins * (1 - self.share) + z**2 / 4)
        return (middle - spread) / (self.matches + z**2), (middle + spread) / (self.matches + z**2)

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.share:6.1%} ({abs(low):.1%} to {high:.1%})"


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    rate: WinRate
    target: str = ""
    is_met: bool = True

    def __str__(self) -> str:
        verdict = f"{self.target}: {'met' if self.is_met else 'MISSED'}" if self.target else ""
        return f"  {self.name:<56}{self.rate!s:<28}{verdict}".rstrip()


@dataclass(frozen=True, slots=True)
class Arena:
    matches: int
    seed: str
    thorns: bool = False
    timings: Timings = field(default_factory=dict)

    def leads(
        self, entrant: Entrant, pool: Sequence[Entrant], seats: int = 4, *, show_levels: bool = True
    ) -> Iterator[int]:
        """The entrant's lead at the end of each match. Each other seat is drawn from the pool."""
        for number in range(self.matches):
            rng = Random(f"{self.seed}/{seats}/{number}")
            entrants = rng.choices(pool, k=seats)
            seat = number % seats
            entrants[seat] = entrant
            totals = play_match(
                entrants, rng, thorns=self.thorns, show_levels=show_levels, timings=self.timings
            )
            yield totals.pop(seat) - max(totals)

    def win_rate(
        self, entrant: Entrant, pool: Sequence[Entrant], seats: int = 4, *, show_levels: bool = True
    ) -> WinRate:
        leads = self.leads(entrant, pool, seats, show_levels=show_levels)
        wins = sum(lead > 0 if entrant in LEVELS else lead >= 0 for lead in leads)
        return WinRate(wins, self.matches)


def alone(arena: Arena) -> Iterator[Row]:
    """One hard bot, each other seat drawn from the five reference players"""
    for seats, least in LONE_TARGETS.items():
        rate = arena.win_rate("hard", REFERENCE, seats)
        yield Row(f"{seats} seats", rate, f"at least {least:.0%}", rate.share >= least)


def challengers(arena: Arena) -> Iterator[Row]:
    """One reference player against three hard bots"""
    most = CHALLENGER_TARGET
    for player in REFERENCE:
        rate = arena.win_rate(player, ["hard"])
        yield Row(player.__name__, rate, f"at most {most:.0%}", rate.share <= most)


def ladder(arena: Arena) -> Iterator[Row]:
    """A saver against three bots of one level"""
    for level in LEVELS:
        rate, (least, most) = arena.win_rate(saver, [level]), LADDER_TARGETS[level]
        yield Row(level, rate, f"{least:.0%} to {most:.0%}", least <= rate.share <= most)


def tactics(arena: Arena) -> Iterator[Row]:
    """The best of a family of simple tactics against three hard bots"""
    return _search(arena, TACTICS, TACTIC_TARGET)


def _search(arena: Arena, family: Mapping[str, Player], most: float) -> Iterator[Row]:
    names = list(family)
    for survivors, share in HEATS:
        # By the lead, which says more than a few wins do, and on other seeds than the final's.
        heat = replace(arena, matches=ceil(arena.matches * share), seed=f"{arena.seed}/{survivors}")
        leads = {name: sum(heat.leads(family[name], ["hard"])) for name in names}
        names = sorted(names, key=leads.__getitem__, reverse=True)[:survivors]
    for name in names:
        rate = arena.win_rate(family[name], ["hard"])
        yield Row(name, rate, f"at most {most:.0%}", rate.share <= most)


def unlabelled(arena: Arena) -> Iterator[Row]:
    """The tables of `alone` and `challengers`, when the bots are not shown the levels"""
    for seats in LONE_TARGETS:
        yield Row(f"{seats} seats", arena.win_rate("hard", REFERENCE, seats, show_levels=False))
    for player in REFERENCE:
        yield Row(player.__name__, arena.win_rate(player, ["hard"], show_levels=False))


def strangers(arena: Arena) -> Iterator[Row]:
    """Other kinds of player: each against three hard bots, then one hard bot among three of them"""
    pools: dict[str, Sequence[Player]] = {"tuned on": UNLISTED, "held out": HELD_OUT}
    for kind, pool in pools.items():
        for player in pool:
            yield Row(f"{player.__name__} ({kind})", arena.win_rate(player, ["hard"]))
        yield Row(f"one hard bot among the {kind}", arena.win_rate("hard", pool))


def duel(arena: Arena) -> Iterator[Row]:
    """One bot against one reference player"""
    yield from _each_level(arena, "2 seats", REFERENCE, 2, DUEL_TARGET)
    yield Row("hard, 2 seats, held out", arena.win_rate("hard", HELD_OUT, 2))


def thorns(arena: Arena) -> Iterator[Row]:
    """With thorns, one bot among reference players who ignore them, or who know of them"""
    arena = replace(arena, thorns=True)
    for seats, least in ((4, THORNS_TARGET), (2, DUEL_TARGET)):
        yield from _each_level(arena, f"{seats} seats, unaware", REFERENCE, seats, least)
        yield from _each_level(arena, f"{seats} seats, aware", AWARE, seats, least)
        yield Row(f"hard, {seats} seats, held out", arena.win_rate("hard", AWARE_HELD_OUT, seats))


def thorn_tactics(arena: Arena) -> Iterator[Row]:
    """With thorns, the best simple tactics against three hard bots, unaware and then aware"""
    for family in (TACTICS, THORN_TACTICS):
        yield from _search(replace(arena, thorns=True), family, THORN_TACTIC_TARGET)


def _each_level(
    arena: Arena, table: str, pool: Sequence[Player], seats: int, least: float
) -> Iterator[Row]:
    """Each level must win more than the one before it, and the last at least `least`."""
    easier = 0.0
    for level in LEVELS:
        rate = arena.win_rate(level, pool, seats)
        target, is_met = f"above {easier:.1%}", rate.share > easier
        if level == LEVELS[-1]:
            target, is_met = f"{target}, at least {least:.0%}", is_met and rate.share >= least
        yield Row(f"{level}, {table}", rate, *(() if level == LEVELS[0] else (target, is_met)))
        easier = rate.share


SECTIONS: dict[str, Callable[[Arena], Iterator[Row]]] = {
    section.__name__: section
    for section in (
        alone,
        challengers,
        ladder,
        tactics,
        unlabelled,
        strangers,
        duel,
        thorns,
        thorn_tactics,
    )
}


def decision_times(timings: Timings) -> Iterator[str]:
    for (level, seats, has_thorns), seconds in sorted(timings.items()):
        average, slow = 1000 * mean(seconds), 1000 * quantiles(seconds, n=100)[-1]
        table = f"{level}, {seats} seats{', thorns' * has_thorns}"
        yield f"  {table}: mean {average:.2f} ms, 99th percentile {slow:.2f} ms"


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m bench.arena", description=__doc__)
    parser.add_argument("--matches", type=int, default=500, help="matches a row (default: 500)")
    parser.add_argument("--seed", default="report", help="any text; tune on another one")
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    options = parser.parse_args(argv)
    if options.matches < 1:
        parser.error("--matches must be 1 or more")

    arena = Arena(options.matches, options.seed)
    print(f"{arena.matches} ten-round matches a row, seed {arena.seed!r}, 95% Wilson intervals.")
    print("A shared first place counts against the bots.")
    missed = 0
    for name in options.only:
        print(f"\n{SECTIONS[name].__doc__}")
        for row in SECTIONS[name](arena):
            print(row, flush=True)
            missed += not row.is_met
    print("\nProcessor time to choose an order", *decision_times(arena.timings), sep="\n")
    print(f"\nTargets missed: {missed}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
