"""What an action can cause. Each is a plain value, and none holds a card."""

from dataclasses import dataclass

from games.models import Seat
from games.rules.fair_play import Verdict


class Event:
    pass


class TableEvent(Event):
    """It concerns everyone at the table, and raises the match's version.

    It happens under the match's lock, so what a listener stores shares the action's transaction.
    """


@dataclass(frozen=True)
class SeatsChanged(TableEvent):
    """Someone came, went, fell silent or asked for a seat, or a colour or level changed."""


@dataclass(frozen=True)
class MatchCreated(TableEvent):
    pass


@dataclass(frozen=True)
class SettingsChanged(TableEvent):
    pass


@dataclass(frozen=True)
class ListingChanged(TableEvent):
    """A host's lobby has come onto the list of open tables, or gone off it."""


@dataclass(frozen=True)
class Invited(TableEvent):
    seat: Seat


@dataclass(frozen=True)
class SeatTaken(TableEvent):
    """By a person, without an invitation. A listener may refuse it, as a club does a second."""

    seat: Seat


@dataclass(frozen=True)
class InvitationAccepted(TableEvent):
    seat: Seat


@dataclass(frozen=True)
class PlayerGone(TableEvent):
    """They have left or were removed, so their sockets no longer speak for the seat."""

    user_id: int


@dataclass(frozen=True)
class ClockChanged(TableEvent):
    pass


@dataclass(frozen=True)
class TurnOpened(TableEvent):
    """The table has moved on. It never tells whether a showdown, a round or the end is next."""


@dataclass(frozen=True)
class LineUpSettled(TableEvent):
    """The first round is resolved, which fixes for whom the match counts."""


@dataclass(frozen=True)
class HandLocked(TableEvent):
    seat: Seat


@dataclass(frozen=True)
class LastTrickTurned(TableEvent):
    """By one player: the last round's tenth, or a showdown after it. It may be the end."""


@dataclass(frozen=True)
class MatchFinished(TableEvent):
    verdicts: dict[int, Verdict]  # by user id


@dataclass(frozen=True)
class MatchGivenUp(TableEvent):
    pass


@dataclass(frozen=True)
class CursorMoved(Event):
    """One player has turned over more tricks, or gone on to another round."""

    code: str
    user_id: int | None
    round: int
    trick: int


@dataclass(frozen=True)
class LineSaid(Event):
    code: str


@dataclass(frozen=True)
class InboxChanged(Event):
    seat: Seat


Events = list[Event]


def any_of(events: Events, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in events)


def only_moves(events: Events) -> bool:
    """Whether cards were laid or turned over, and nothing else about the table has changed.

    The end of a match is among these, or a slower player could tell it from a showdown.
    """
    moves = (HandLocked, TurnOpened, LineUpSettled, LastTrickTurned, MatchFinished)
    return all(isinstance(event, moves) for event in events if isinstance(event, TableEvent))
