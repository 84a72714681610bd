"""The round and the trick that mattered most between two seats."""

from collections.abc import Mapping

from games.rules.rounds import RoundResult
from games.rules.tricks import Trick


def turning_point(rounds: Mapping[int, RoundResult], seat: int, rival: int) -> tuple[int, Trick]:
    """The round in which whoever came out ahead gained most on the other, and their biggest trick.

    `rounds` is by number, and must not be empty. A loss that the other had to take counts too.
    Of equals, the later one decided.
    """

    def gain(number: int) -> int:
        return rounds[number].points[seat] - rounds[number].points[rival]

    is_ahead = sum(map(gain, rounds)) >= 0
    number = max(rounds, key=lambda n: (gain(n) if is_ahead else -gain(n), n))
    victor, loser = (seat, rival) if is_ahead else (rival, seat)

    def weight(trick: Trick) -> tuple[int, int, int]:
        return max(trick.points_of(victor), -trick.points_of(loser)), trick.worth, trick.number

    return number, max(rounds[number].tricks, key=weight)
