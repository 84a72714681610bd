"""What is said on a socket. Each message is a JSON object with a `type`."""

import json
from dataclasses import dataclass
from typing import Any, ClassVar

from games.table.actions.play import Move
from games.table.forms.moves import CursorForm, DraftForm
from games.table.forms.talk import ReactionForm

# From a page


@dataclass(frozen=True)
class Ping:
    pass


@dataclass(frozen=True)
class Draft:
    id: int
    move: Move
    time: int


@dataclass(frozen=True)
class Cursor:
    """How far the player has turned the round over, and which hints they met on the way."""

    id: int
    round: int
    up_to: int
    hints: list[str]


@dataclass(frozen=True)
class React:
    reaction: str
    at: int


def read(text: str) -> Ping | Draft | Cursor | React | None:
    """The fields are those of the form that a page posts when it has no socket."""
    try:
        fields: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        return None
    match fields:
        case {"type": "ping"}:
            return Ping()
        case {"type": "draft", "id": int(number)} if (draft := DraftForm(fields)).is_valid():
            return Draft(number, draft.cleaned_data["move"], draft.cleaned_data["time"])
        case {"type": "cursor", "id": int(number)} if (cursor := CursorForm(fields)).is_valid():
            return Cursor(number, **cursor.cleaned_data)
        case {"type": "react"} if (reaction := ReactionForm(fields)).is_valid():
            return React(reaction.cleaned_data["reaction"], reaction.cleaned_data["at"] or 0)
    return None


# To a page. None holds a secret, and only `Round` holds a card or a score.


@dataclass(frozen=True)
class News:
    type: ClassVar[str]

    def __str__(self) -> str:
        return json.dumps({"type": self.type, **vars(self)})


@dataclass(frozen=True)
class Ready(News):
    """This version differs from the one before only in who has locked."""

    type = "ready"
    version: int
    done: list[str]


@dataclass(frozen=True)
class Changed(News):
    """A page that is older than this version fetches what its viewer may see."""

    type = "changed"
    version: int


@dataclass(frozen=True)
class Fetch(News):
    """Something has changed that has no version, such as an inbox."""

    type = "fetch"


@dataclass(frozen=True)
class Regions(News):
    """Markup for the parts of a page that have changed, by their names."""

    type = "regions"
    regions: dict[str, str]


@dataclass(frozen=True)
class Round(News):
    """This version has resolved a round or a showdown. Pages that wait at `follows` go on."""

    type = "round"
    version: int
    follows: str
    left: int | None  # milliseconds on the clock
    markup: str


@dataclass(frozen=True)
class Turned(News):
    """The quickest player has got this far. Trick 0 is a round's beginning."""

    type = "turned"
    round: int
    trick: int


@dataclass(frozen=True)
class YouTurned(Turned):
    """The same of this page's own player, perhaps on another device."""

    type = "you-turned"


@dataclass(frozen=True)
class Said(News):
    """There is a new line of talk. Who may read it, and when, is for the fetch to say."""

    type = "said"


@dataclass(frozen=True)
class Reacted(News):
    """A page holds it back until its viewer has got to the place `at`."""

    type = "reacted"
    reaction: str
    at: int
    user: int
    name: str


@dataclass(frozen=True)
class Receipt(News):
    """The answer to a draft or a cursor."""

    type = "receipt"
    id: int
    saved: bool


@dataclass(frozen=True)
class Pong(News):
    """It tells the table's version, so that a page finds out about a push that was lost."""

    type = "pong"
    version: int
    crowd: int  # pages in the room. Watchers spread their fetches accordingly.
