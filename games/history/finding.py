"""Finding a player by a part of their name."""

from dataclasses import dataclass

from django.db.models import Q

from accounts import names
from accounts.models import User
from games.models import Seat

MOST = 20


@dataclass(frozen=True)
class Found:
    people: list[User]
    has_more: bool


def find(typed: str, viewer: User | None) -> Found:
    """Those off the leaderboard are found only by the whole name, or by someone they have played.

    The order is by whole names, then people met, then beginnings, and last by id, since databases
    sort text differently.
    """
    part = names.plain(typed).removeprefix("@")  # as people write a handle
    if not part:
        return Found([], has_more=False)
    wholes = (names.whole(each) for each in (part, f"@{part}"))
    # From the viewer's matches, or a search would go through those of everyone whom it finds.
    played = Seat.objects.filter(
        user=viewer.pk if viewer else 0, match__rounds__number=1, match__rounds__tricks__gt=0
    )
    met = Seat.objects.filter(match__in=played.values("match"), user__isnull=False)
    called = User.objects.filter(is_active=True, name_key__contains=part).annotate(
        is_whole=Q(*(Q(name_key__contains=each) for each in wholes), _connector=Q.OR),
        has_met=Q(pk__in=met.values("user")),
        begins=Q(name_key__contains=names.whole(part)[:-1]),
    )
    is_open = Q(on_leaderboard=True) | Q(is_whole=True) | Q(pk=viewer.pk if viewer else 0)
    findable = called.filter(Q(has_met=True) | (Q(kind=User.Kind.MEMBER) & is_open))
    people: list[User] = list(
        findable.order_by("-is_whole", "-has_met", "-begins", "pk")[: MOST + 1]
    )
    return Found(people[:MOST], has_more=len(people) > MOST)
