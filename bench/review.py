"""Check the review's arithmetic on scripted players. Exit non-zero if it misses a target."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations
from random import Random
from statistics import fmean, stdev

import numpy as np

from bench.reference_players import History, Player, anchor, habit, repeater, saver, shuffler
from games.bots import choose_order
from games.review.figures import Hands, added_up, analyse
from games.rules import CARDS, TRICKS, Order, points_spread, trick_winner
from games.rules.tells import Pattern, tell_of

ROUNDS = 10
NEAR_ZERO, READER, FALSE_TELLS, TRUE_TELLS = 0.5, 0.95, 0.05, 0.95

Verdicts = Iterator[tuple[str, bool]]


def bot(level: str, seats: int) -> Player:
    def player(seat: int, history: History, rng: Random) -> Iterator[Order]:
        while True:
            yield choose_order(level, seat, seats, history, rng)

    return player


def keeper(seat: int, history: History, rng: Random) -> Iterator[Order]:
    """Any one card in any one slot all match, and the rest at random."""
    card, slot = rng.choice(CARDS), rng.randrange(TRICKS)
    while True:
        rest = rng.sample([other for other in CARDS if other != card], TRICKS - 1)
        yield (*rest[:slot], card, *rest[slot:])


RIVALS: dict[str, Sequence[Player]] = {
    "three shufflers": [shuffler] * 3,
    "three normal bots": [bot("normal", 4)] * 3,
    "five of different habits": [shuffler, saver, repeater, habit, anchor],
    "two savers": [saver] * 2,
    "three savers": [saver] * 3,
    "five savers": [saver] * 5,
}


def played(players: Sequence[Player], rng: Random, rounds: int = ROUNDS) -> list[Hands]:
    history: list[Hands] = []
    hands = [each(seat, history, Random(rng.getrandbits(64))) for seat, each in enumerate(players)]
    for _ in range(rounds):
        history.append(tuple(next(each) for each in hands))
    return history


def by_trying_every_order(rivals: Sequence[Order]) -> dict[int, int]:
    """It shares only `trick_winner` with `points_spread`."""
    winners = [[trick_winner((c, *theirs)) for c in CARDS] for theirs in zip(*rivals, strict=True)]
    wins, ties = np.equal(np.array(winners), 0), np.equal(np.array(winners), np.array(None))
    rest = np.array(list(permutations(range(TRICKS - 1))), dtype=np.int8)
    spread: Counter[int] = Counter()
    for first in range(TRICKS):
        orders = np.insert(rest + (rest >= first), 0, first, axis=1)
        points, pot = np.zeros((2, len(orders)), dtype=np.int8)
        for slot, cards in enumerate(orders.T):
            points += (pot + slot + 1) * wins[slot, cards]
            pot = (pot + slot + 1) * ties[slot, cards]
        spread.update(dict(enumerate(np.bincount(points).tolist())))
    return dict(+spread)


def check_spreads(rng: Random) -> Verdicts:
    rounds = [played([shuffler, *rivals], rng, 1)[0] for rivals in RIVALS.values()]
    equal = sum(points_spread(hands, 0) == by_trying_every_order(hands[1:]) for hands in rounds)
    yield f"Spreads equal to trying every order: {equal} of {len(rounds)}", equal == len(rounds)


def check_shuffler(matches: int, rng: Random) -> Verdicts:
    for name, rivals in RIVALS.items():
        games = (played([shuffler, *rivals], rng) for _ in range(matches))
        rounds = [each for game in games for each in analyse(game, 0, range(1, ROUNDS + 1))]
        reads = [each.expected - each.chance for each in rounds]
        luck = [each.points - each.expected for each in rounds]
        yield (
            f"A shuffler against {name}: read {_average(reads)}, luck {_average(luck)}",
            max(abs(fmean(reads)), abs(fmean(luck))) <= NEAR_ZERO,
        )


def check_reader(matches: int, rng: Random) -> Verdicts:
    games = (played([bot("hard", 4), saver, saver, saver], rng) for _ in range(matches))
    reads = [added_up(analyse(game, 0, range(1, ROUNDS + 1))).read for game in games]
    share = fmean(read > 0 for read in reads)
    figure = f"above 0 in {share:.1%} of matches, and {min(reads):+d} at the least"
    yield f"A hard bot's read against three savers: {figure}", share >= READER


def check_tells(matches: int, rng: Random) -> Verdicts:
    def tells(player: Player, rounds: int) -> list[Pattern | None]:
        games = (played([player], rng, rounds) for _ in range(matches))
        found = (tell_of([hands[0] for hands in game]) for game in games)
        return [tell.pattern if tell else None for tell in found]

    for rounds in (10, 5, 3):
        false = 1 - tells(shuffler, rounds).count(None) / matches
        yield f"A tell for a shuffler, in {rounds} rounds: {false:.1%}", false <= FALSE_TELLS
    # In three rounds, one shuffler in eleven leaves some card in its slot, so none can be named.
    for rounds in (10, 5):
        true = tells(keeper, rounds).count(Pattern.FIXED) / matches
        yield f"A kept card is named, in {rounds} rounds: {true:.1%}", true >= TRUE_TELLS


def _average(points: Sequence[float]) -> str:
    return f"{fmean(points):+.2f} ± {1.96 * stdev(points) / len(points) ** 0.5:.2f}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="python -m bench.review", description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="a row (default: 200)")
    parser.add_argument("--seed", default="report", help="any text; tune on another one")
    options = parser.parse_args(argv)
    if options.matches < 1:
        parser.error("--matches must be 1 or more")

    rng, missed = Random(options.seed), 0
    print(f"Seed {options.seed!r}. Means are points a round, with 95% intervals.")
    for check in (
        check_spreads(rng),
        check_shuffler(options.matches, rng),
        check_reader(options.matches, rng),
        check_tells(10 * options.matches, rng),
    ):
        for figure, is_met in check:
            print(f"{figure}: {'met' if is_met else 'MISSED'}", flush=True)
            missed += not is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
