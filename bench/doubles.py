"""Let a double learn four matches of each player with a habit, and compare it with their next.

A score is how often a slot holds the same card as in the same round of the player's next match.
The double's score is given as a share of the score of the four matches themselves.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from itertools import product
from operator import eq
from random import Random
from statistics import mean, quantiles
from time import thread_time

from bench.matches import ROUNDS
from bench.reference_players import WITH_A_HABIT, Player
from games.bots import imitate
from games.rules import CARDS, TRICKS, Order

TARGET = 0.85
MOST_SECONDS = 0.030
LEARNED = 4  # matches
NEXT = 25  # versions of the next match, to even out its luck

Hands = Sequence[Order]


@dataclass(frozen=True, slots=True)
class Likeness:
    own: float
    free: float  # the double follows its own hands, as it does on the site
    guided: float  # it is given the player's hands of the match so far
    replays: float  # the share of its free hands that it has seen before
    own_replays: float  # the same for the player


def match_of(player: Player, habit: int, luck: int) -> Hands:
    """Against three shufflers. All that is drawn up to the first hand follows from `habit`."""
    rng, others = Random(habit), Random(-luck)
    history: list[list[Order]] = []
    orders = player(0, history, rng)
    for number in range(ROUNDS):
        history.append([next(orders), *(tuple(others.sample(CARDS, TRICKS)) for _ in range(3))])
        if number == 0:
            rng.seed(luck)
    return [hands[0] for hands in history]


def likeness(player: Player, rng: Random, seconds: list[float], *, for_life: bool) -> Likeness:
    """Of one person of this kind, whose habit is kept for life or drawn anew for each match."""
    life = rng.getrandbits(64)
    matches = [
        match_of(player, life if for_life else rng.getrandbits(64), rng.getrandbits(64))
        for _ in range(LEARNED + NEXT)
    ]
    past, coming = matches[:LEARNED], matches[LEARNED:]
    free: list[Order] = []
    for _ in range(ROUNDS):
        started = thread_time()
        free.append(imitate(past, free, rng))
        seconds.append(thread_time() - started)
    guided = [imitate(past, coming[n][:n], rng) for n in range(ROUNDS)]
    seen = {hand for match in past for hand in match}
    return Likeness(
        own=mean(_score(earlier, later) for earlier, later in product(past, coming)),
        free=mean(_score(free, later) for later in coming),
        guided=_score(guided, [coming[n][n] for n in range(ROUNDS)]),
        replays=mean(hand in seen for hand in free),
        own_replays=mean(hand in seen for later in coming for hand in later),
    )


def _score(one: Hands, other: Hands) -> float:
    return sum(sum(map(eq, *pair)) for pair in zip(one, other, strict=True)) / (ROUNDS * TRICKS)


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m bench.doubles", description=__doc__)
    parser.add_argument("--people", type=int, default=20, help="people a row (default: 20)")
    parser.add_argument("--seed", default="report", help="any text; tune on another one")
    options = parser.parse_args(argv)
    if options.people < 1:
        parser.error("--people must be 1 or more")

    print(f"{options.people} people a row, seed {options.seed!r}, target {TARGET:.0%}.")
    print(f"{'':22}own score    free  guided  replays  own replays")
    missed = 0
    seconds: list[float] = []
    for for_life, player in product((True, False), WITH_A_HABIT):
        name = f"{player.__name__}, {'for life' if for_life else 'anew'}"
        rng = Random(f"{options.seed}/{name}")
        people = [likeness(player, rng, seconds, for_life=for_life) for _ in range(options.people)]
        own, free, guided, replays, own_replays = map(mean, zip(*map(astuple, people), strict=True))
        is_met = min(free, guided) >= TARGET * own
        missed += not is_met
        figures = f"{own:9.1%}{free / own:8.0%}{guided / own:8.0%}{replays:9.0%}{own_replays:13.0%}"
        print(f"{name:22}{figures}{'' if is_met else '  MISSED'}", flush=True)
    slow = quantiles(seconds, n=100)[-1]
    print(
        f"Processor time for an order: mean {1000 * mean(seconds):.1f} ms, "
        f"99th percentile {1000 * slow:.1f} ms, most {1000 * max(seconds):.1f} ms"
    )
    return 1 if missed or slow > MOST_SECONDS else 0


if __name__ == "__main__":
    sys.exit(main())
