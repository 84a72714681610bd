"""Names that fit under a face, and by which players can still be told apart."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from accounts import names

# In ems of the widest common font, so that no device has to cut a label.
NARROW, WIDE = 4.8, 9.5


@lru_cache(maxsize=1024)
def shortened(full_names: tuple[str, ...], room: float) -> list[str]:
    """For each name, its first form that fits and that could be nobody else's."""
    labels: list[str] = []
    for number, name in enumerate(full_names, start=1):
        others = [other for other in full_names if other != name]
        taken = {names.key(label) for label in (*others, *labels)}
        fitting = (
            label
            for form in _FORMS
            if _width(label := form(name, room)) <= room
            and names.key(label) not in taken | {names.key(form(o, room)) for o in others}
        )
        labels.append(next(fitting, f"{_head(name, room - 1.7)}…{number}"))
    return labels


_FORMS: Sequence[Callable[[str, float], str]] = (
    lambda name, room: name,
    lambda name, room: name.partition(" ")[0],
    lambda name, room: f"{_head(name, room - 1)}…",
    lambda name, room: name.rpartition(" ")[2],
    lambda name, room: f"{_head(name, room - 1 - _width(name[-2:]))}…{name[-2:]}",
)


def _head(name: str, room: float) -> str:
    while name and _width(name) > room:
        name = name[:-1]
    return name.rstrip()


def _width(text: str) -> float:
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.25
    if character in "fijlrtI .,'’":
        return 0.45
    if character in "mwMW…@" or (character.isupper() and not character.isascii()):
        return 1.1
    return 0.82 if character.isupper() else 0.7
