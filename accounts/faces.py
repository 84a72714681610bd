"""A player's picture. Each is a symbol in `games/static/games/img/faces.svg`."""

from collections.abc import Collection
from secrets import SystemRandom

from django.db import models
from django.utils.translation import gettext_lazy as _

NOBODY = "nobody"  # of a deleted account, and not to be chosen

_random = SystemRandom()


class Face(models.TextChoices):
    FOX = "fox", _("Fox")
    OWL = "owl", _("Owl")
    FROG = "frog", _("Frog")
    PANDA = "panda", _("Panda")
    PIG = "pig", _("Pig")
    CAT = "cat", _("Cat")
    DOG = "dog", _("Dog")
    BEAR = "bear", _("Bear")
    RABBIT = "rabbit", _("Rabbit")
    PENGUIN = "penguin", _("Penguin")
    LION = "lion", _("Lion")
    KOALA = "koala", _("Koala")
    MONKEY = "monkey", _("Monkey")
    CHICK = "chick", _("Chick")
    COW = "cow", _("Cow")
    OCTOPUS = "octopus", _("Octopus")
    TIGER = "tiger", _("Tiger")
    WHALE = "whale", _("Whale")


def deal(taken: Collection[str] = ()) -> str:
    return _random.choice([face for face in Face.values if face not in taken] or Face.values)
