from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class Verdict(StrEnum):
    BAD = "bad"
    WELL = "well"
    NONE = "none"  # not in use, or not known


@dataclass(frozen=True)
class Check:
    """One line of "What needs you"."""

    name: str
    verdict: Verdict
    title: str
    text: str = ""  # if it is bad: what that means, and what to do
    at: datetime | None = None  # shown before the facts
    facts: tuple[str, ...] = ()
    quoted: str = ""  # a machine's own words, which are English
    may_pass: bool = False  # bad, but too briefly to tell the owner
    is_shown: bool = True  # not if its very name would puzzle an owner who has no use for it
    # Its button.
    action: str = ""
    route: str = ""  # that it posts to
    page: str = ""  # or the route that it leads to
    is_under_way: bool = False
    outcome: str = ""

    @property
    def is_bad(self) -> bool:
        return self.verdict == Verdict.BAD
