"""The scripted opponents again, as people who know that thorns exist."""

from collections.abc import Iterator
from functools import partial
from random import Random

from bench import reference_players as players
from bench.reference_players import History, Player
from games.rules import Order

# The lowest card that a careful player puts on each thorn, by its slot from 0, sharpest first.
LOWEST_ON_THORN = {8: 7, 5: 6, 2: 4}


def careful(player: Player) -> Player:
    """The same player, who trades any card that is too low for its thorn for one that will do."""

    def play(seat: int, history: History, rng: Random) -> Iterator[Order]:
        return map(_guarded, player(seat, history, rng))

    return play


def _guarded(order: Order) -> Order:
    cards, settled = list(order), set()
    for thorn, lowest in LOWEST_ON_THORN.items():
        if cards[thorn] < lowest:
            slot = cards.index(
                min(card for card in cards if card >= lowest and card not in settled)
            )
            cards[thorn], cards[slot] = cards[slot], cards[thorn]
        settled.add(cards[thorn])
    return tuple(cards)


AWARE: tuple[Player, ...] = (
    *map(careful, (players.shuffler, players.saver, players.repeater, players.habit)),
    partial(players.counter, thorns=True),
)
# Never tune on these.
AWARE_HELD_OUT: tuple[Player, ...] = (
    careful(players.mirror),
    careful(players.drifter),
    careful(partial(players.sulker, thorns=True)),
    partial(players.laggard, thorns=True),
    partial(players.schemer, thorns=True),
)
