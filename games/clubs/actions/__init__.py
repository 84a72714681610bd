"""Every change to a club."""

from games.clubs.actions.accounts import adopt, forget

__all__ = ["adopt", "forget"]
