"""The round and the trick that mattered most between two seats."""

from collections.abc import Mapping

from games.rules.rounds import RoundResult
from games.rules.tricks import Trick


def turning_point(rounds: Mapping[int, RoundResult], seat: int, rival: int) -> tuple[int, Trick]:
    """The round in which whoever came out ahead gained most on the other, and their biggest trick.

    `rounds` is by number, and must not be empty. Of equals, the later one decided.
    """

    def gain(number: int) -> int:
        return rounds[number].points[seat] - rounds[number].points[rival]

    is_ahead = sum(map(gain, rounds)) >= 0
    number = max(rounds, key=lambda n: (gain(n) if is_ahead else -gain(n), n))
    victor = seat if is_ahead else rival
    tricks = rounds[number].tricks
    return number, max(tricks, key=lambda t: (t.points_of(victor), t.worth, t.number))
