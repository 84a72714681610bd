"""What a finished match counts as for each person who sat in it.

No way of coming, going or hosting may pay better than playing on.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TypeVar

from games.rules.ratings import Skill, after_match
from games.rules.standings import ranks, share_beaten

Totals = tuple[int | None, ...]  # one a seat, or None if its player has walked out
Gain = TypeVar("Gain", int, Skill)

FULL_MATCH = 10  # rounds


@dataclass(frozen=True)
class Part:
    """One person's part in a match."""

    seat: int
    first_round: int = 1
    as_member: bool = True
    has_left: bool = False
    when_removed: Totals | None = None
    when_removing: tuple[Totals, ...] = ()  # as it stood each time they removed someone


class Remark(StrEnum):
    """Why a match does not count for someone as the standings show it."""

    NONE = ""
    FOR_FUN = "fun"
    CAME_LATE = "late"
    WENT_EARLY = "early"  # before the first round was resolved
    LEFT = "left"
    REMOVER = "remover"
    REMOVED = "removed"
    GUEST = "guest"  # among members, who may be rated


@dataclass(frozen=True)
class Verdict:
    remark: Remark
    rank: int | None = None  # None if the match does not count for them
    share: int = 0  # the percentage of the other seats that they beat
    skill: Skill | None = None  # their new one, if they are rated


def places(totals: Totals) -> tuple[int, ...]:
    """One rank a seat. A seat that its player walked out of is last, whatever a bot scored."""
    among = iter(ranks([total for total in totals if total is not None]))
    return tuple(len(totals) if total is None else next(among) for total in totals)


def verdicts(
    parts: Mapping[int, Part],
    totals: Totals,
    *,
    skills: Mapping[int, Skill],
    rounds: int = FULL_MATCH,
    for_fun: bool = False,
    is_rated: bool = True,
) -> dict[int, Verdict]:
    """`parts`, `skills` and the result are by person. Only those in `rated(parts)` need a skill."""
    if for_fun:
        return dict.fromkeys(parts, Verdict(Remark.FOR_FUN))
    pool = rated(parts) if is_rated else []
    is_among_members = is_rated and any(part.as_member for part in parts.values())

    def rank_of(part: Part, at: Totals) -> int:
        return len(at) if part.has_left else places(at)[part.seat]

    def share_of(part: Part, at: Totals) -> int:
        others = [rank for seat, rank in enumerate(places(at)) if seat != part.seat]
        return 0 if part.has_left else share_beaten(rank_of(part, at), others)

    @cache
    def skills_at(at: Totals) -> dict[int, Skill]:
        # A leaver comes behind even someone who stayed and shares the last place with them.
        order = [rank_of(parts[person], at) + parts[person].has_left for person in pool]
        after = after_match([skills[person] for person in pool], order, rounds / FULL_MATCH)
        return dict(zip(pool, after, strict=True))

    def new_skill(person: int, part: Part) -> Skill:
        old, new = skills[person], _fairly(part, totals, lambda at: skills_at(at)[person])
        mu = max(new.mu, old.mu) if part.when_removed and not part.has_left else new.mu
        return new._replace(mu=min(mu, old.mu) if part.when_removing else mu)

    def verdict(person: int, part: Part) -> Verdict:
        if part.first_round > 1:
            return Verdict(Remark.CAME_LATE)
        return Verdict(
            _remark(part, is_among_members=is_among_members),
            rank=-_fairly(part, totals, lambda at: -rank_of(part, at)),
            share=_fairly(part, totals, lambda at: share_of(part, at)),
            skill=new_skill(person, part) if person in pool else None,
        )

    return {person: verdict(person, part) for person, part in parts.items()}


def rated(parts: Mapping[int, Part]) -> list[int]:
    """The members who played from the start, if there are two to compare."""
    members = [person for person, part in parts.items() if part.as_member and part.first_round == 1]
    return members if len(members) > 1 else []


def _fairly(part: Part, totals: Totals, gain: Callable[[Totals], Gain]) -> Gain:
    """No less than it stood at their removal, and no more than when they removed anyone."""
    best = gain(totals)
    # Before the first points everyone leads, which is no win to be kept.
    if part.when_removed and any(part.when_removed):
        best = max(best, gain(part.when_removed))
    for stood in part.when_removing:
        best = min(best, gain(stood))
    return best


def _remark(part: Part, *, is_among_members: bool) -> Remark:
    if part.has_left:
        return Remark.LEFT
    if part.when_removing:
        return Remark.REMOVER
    if part.when_removed:
        return Remark.REMOVED
    return Remark.GUEST if is_among_members and not part.as_member else Remark.NONE
