"""How a hard bot reads its rivals and answers them. The only part of the bots that needs NumPy.

Cards and slots count from 0 in this package, so that they can index arrays.
"""

from games.bots.hunting.plan import ambush, hunt, read

__all__ = ["ambush", "hunt", "read"]
