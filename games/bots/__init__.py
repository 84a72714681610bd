"""The bots as pure functions: they see finished rounds only, and keep nothing between calls."""

from games.bots.double import imitate
from games.bots.levels import LEVELS, choose_order, choose_pick, order_under

__all__ = ["LEVELS", "choose_order", "choose_pick", "imitate", "order_under"]
