"""The hints of a first match. Each is noted on the user, so that it returns on no device."""

from accounts.models import User
from games.actions.play import Move
from games.projections.tricks import ShownTrick


def retire_after(user: User, move: Move) -> None:
    """The hint beside a hand stays until the player has locked one of that kind."""
    _note(user, "showdown" if move.showdown else "slots")


def give_for_trick(user: User, shown: ShownTrick) -> str:
    """The hint that this trick is the first occasion for, if any."""
    if not (shown.trick and shown.trick.cancelled and (shown.winner or shown.cards_left)):
        return ""
    hint = "cancelling" if shown.winner else "pot"
    return hint if _note(user, hint) else ""


def _note(user: User, hint: str) -> bool:
    is_new = hint not in user.hints_seen
    if is_new:
        user.hints_seen = [*user.hints_seen, hint]
        user.save(update_fields=["hints_seen"])
    return is_new
