"""Walks past every screen, for the checks that must hold on all of them.

A walk is a function in this folder whose name ends in `_screens`. It starts on an empty site, and
yields each screen's name with the one of its two browsers that shows it. Only `person` signs in:

    def rules_screens(person, stranger, seats):
        yield "rules", stranger.open("/rules/")
        yield "account", person.sign_in(member("Ann")).open("/accounts/")

To add a screen, add such a line to a walk, or write a new walk. A name that starts with "tv" is
checked at a TV's sizes. `seats` is 6 or 3. The language varies too, so find things by selector.
"""

from importlib import import_module
from pkgutil import iter_modules

from accounts.models import User
from tests.game import member

LONG_NAMES = ["Maximiliane von Hohenzollern", "Zoë", "李明", "W" * 30, "🦊🦊🦊", "Bartholomew"]
COLOURS = ["white", "blue", "yellow", "purple", "red", "green"]


def company(seats):
    """Members and guests, with names that are hard on a layout."""
    names = LONG_NAMES if seats == 6 else ["Ann", "Ben", "Cat"]
    users = [
        member(name) if n % 3 != 1 else User.objects.create_guest(name)
        for n, name in enumerate(names)
    ]
    return dict(zip(COLOURS, users, strict=False))


def walks():
    modules = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
    return [it for each in modules for name, it in vars(each).items() if name.endswith("_screens")]
