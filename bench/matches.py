"""One seeded match between bots and scripted players, showdowns included."""

from collections.abc import Iterator, Sequence
from random import Random
from time import thread_time

from bench.reference_players import Player
from games.bots import choose_order, choose_pick
from games.rules import CARDS, Order, score_round

ROUNDS = 10

Entrant = str | Player  # a bot's level, or a scripted player
Timings = dict[tuple[str, int, bool], list[float]]  # seconds a decision, by level, seats and thorns


def play_match(
    entrants: Sequence[Entrant],
    rng: Random,
    *,
    thorns: bool = False,
    show_levels: bool = True,
    timings: Timings | None = None,
) -> list[int]:
    """One total a seat, after ten rounds."""
    seats = len(entrants)
    levels = [entrant if isinstance(entrant, str) else None for entrant in entrants]
    rngs = [Random(rng.getrandbits(64)) for _ in entrants]
    history: list[list[Order]] = []

    def bot(level: str, seat: int) -> Iterator[Order]:
        shown = levels if show_levels else ()
        while True:
            # Processor time, so that whatever else the machine is doing does not count.
            started = thread_time()
            order = choose_order(level, seat, seats, history, rngs[seat], shown, thorns)
            if timings is not None:
                timings.setdefault((level, seats, thorns), []).append(thread_time() - started)
            yield order

    def pick(seat: int, earlier: Sequence[Sequence[int]]) -> int:
        if level := levels[seat]:
            return choose_pick(level, seat, seats, earlier, rngs[seat])
        # Close to the best that anyone can do, so that showdowns are no gift to the bots.
        if seats == 2:
            return max(CARDS)
        return rngs[seat].choices(CARDS[-3:], weights=(1, 2, 3))[0]

    players = [
        bot(entrant, seat) if isinstance(entrant, str) else entrant(seat, history, rngs[seat])
        for seat, entrant in enumerate(entrants)
    ]
    totals = [0] * seats
    for _ in range(ROUNDS):
        orders = [next(player) for player in players]
        showdowns: list[list[int]] = []
        while (result := score_round(orders, showdowns, thorns)).needs_showdown:
            showdowns.append([pick(seat, showdowns) for seat in range(seats)])
        history.append(orders)
        totals = [total + points for total, points in zip(totals, result.points, strict=True)]
    return totals
