from tests.accounts.conftest import guest_game, post
from tests.desk.conftest import olga, owner

__all__ = ["guest_game", "olga", "owner", "post"]
