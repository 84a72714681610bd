"""What accounts ask of the features that are built on them.

Each module in `settings.PERSONAL_DATA` defines those of these functions that it needs:

download(user)        Its keys in the download. A long list may be an iterator of batches.
merge(guest, into)    Hand a guest's rows over. It may return what the player should be told.
erase(user)           Delete what it holds about a deleted account.
withdraw(user)        Let nobody wait for an account that is deleted or deactivated.
catch_up(user)        Tell someone who may just have become reachable what is waiting.
knows(user, other)    Whether the user has chosen the other's company, who is then no stranger.
clear_away()          Delete what has had its time. It is called every hour.

`merge`, `erase` and `withdraw` run outside any transaction, and again after a crash. So each must
be safe to stop anywhere, and to repeat.
"""

from importlib import import_module
from typing import Any, Literal

from django.conf import settings

Hook = Literal["download", "merge", "erase", "withdraw", "catch_up", "knows", "clear_away"]


def call(hook: Hook, *arguments: object) -> list[Any]:
    """The answers of the features that have this function, in their order."""
    modules = map(import_module, settings.PERSONAL_DATA)
    return [getattr(module, hook)(*arguments) for module in modules if hasattr(module, hook)]
