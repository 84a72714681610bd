"""The states of a match, and the moves between them."""

from django.db import models


class State(models.TextChoices):
    LOBBY = "lobby"
    # In these two the first round is dealt but not resolved, and the line-up can change.
    CHALLENGE = "challenge"  # anyone may still back out
    FORMING = "forming"  # started from a lobby, so a bot plays on for whoever leaves
    PLAYING = "playing"
    FINISHED = "finished"  # once the first player has turned over the last card
    ABANDONED = "abandoned"
    CLOSED = "closed"  # a lobby or a challenge that came to nothing


MOVES: dict[str, set[State]] = {
    State.LOBBY: {State.CHALLENGE, State.FORMING, State.PLAYING, State.CLOSED},
    State.CHALLENGE: {State.PLAYING, State.CLOSED},
    State.FORMING: {State.PLAYING, State.ABANDONED},
    State.PLAYING: {State.FINISHED, State.ABANDONED},
}

IN_PLAY = (State.CHALLENGE, State.FORMING, State.PLAYING)
LINE_UP_OPEN = (State.LOBBY, State.CHALLENGE, State.FORMING)
NEVER_BEGUN = (State.LOBBY, State.CLOSED)
GIVEN_UP = (State.ABANDONED, State.CLOSED)
