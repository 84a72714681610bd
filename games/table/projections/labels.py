"""Keeps the names at a table apart. The stylesheet cuts them, since only it knows the room."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from accounts.names import key

START = 2  # characters that show even in the narrowest place
ENDING = 3


def numbered(names: Iterable[str]) -> list[str]:
    """Ben, Ben (2), Ben (3). Without the brackets, the number would read as a score."""
    taken: dict[str, str] = {}
    for plain in names:
        name, number = plain, 1
        while key(name) in taken:
            number += 1
            name = f"{plain} ({number})"
        taken[key(name)] = name
    return list(taken.values())


def endings(names: Sequence[str]) -> list[str]:
    """What follows each name when it is cut: "Alex…der", "Alex…dra".

    It is empty if no other name starts alike, and a number if another also ends alike.
    """
    starts = [key(name)[:START] for name in names]
    cut = [
        (start, _ending(name) if starts.count(start) > 1 else "")
        for start, name in zip(starts, names, strict=True)
    ]
    uses = Counter((start, key(ending)) for start, ending in cut)
    return [
        ending if uses[start, key(ending)] == 1 else f"#{number}"
        for number, (start, ending) in enumerate(cut, start=1)
    ]


@lru_cache(maxsize=1024)  # a page of past matches asks for the same few names in every row
def _ending(name: str) -> str:
    import regex  # late, since most tables do not need it and it takes memory

    return "".join(regex.findall(r"\X", name)[-ENDING:]).strip()
