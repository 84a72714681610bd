"""Hard plays as normal does."""

from games.bots.normal import pick, sort

__all__ = ["pick", "sort"]
