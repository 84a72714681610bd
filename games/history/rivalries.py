"""How one player has fared against another."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse

from accounts.models import User
from games.models import Seat

# A page must not slow down as a career grows.
SHARED_MATCHES = 100
RECENT_MATCHES = 50


@dataclass(frozen=True)
class Rivalry:
    rival: User
    ahead: int
    behind: int
    level: int

    @classmethod
    def of(cls, rival: User, ranks: Iterable[tuple[int | None, int | None]]) -> "Rivalry":
        leads = [(theirs or 0) - (yours or 0) for yours, theirs in ranks]
        return cls(rival, sum(n > 0 for n in leads), sum(n < 0 for n in leads), leads.count(0))

    @property
    def matches(self) -> int:
        return self.ahead + self.behind + self.level

    @property
    def path(self) -> str:
        """A guest has no profile, but the history knows them."""
        if self.rival.has_profile:
            return reverse("player", args=[self.rival.username])
        return f"{reverse('history')}?rival={self.rival.pk}"

    @property
    def is_capped(self) -> bool:
        return self.matches == SHARED_MATCHES


def between(viewer: User, rival: User, visible: QuerySet[Seat]) -> Rivalry:
    shared = visible.filter(user=rival, match__seats__user=viewer, match__seats__rank__isnull=False)
    ranks = shared.order_by("-match_id").values_list("match__seats__rank", "rank")
    return Rivalry.of(rival, ranks[:SHARED_MATCHES])


def regulars(user: User, seats: QuerySet[Seat], most: int) -> list[Rivalry]:
    """Those whom the user has met most often of late, among these results."""
    recent = seats.filter(user=user).order_by("-match_id").values_list("match", "rank")
    own = dict(recent[:RECENT_MATCHES])
    others = Seat.objects.filter(match__in=own, rank__isnull=False, user__is_active=True)
    met: dict[int, list[tuple[int | None, int | None]]] = {}
    for rival, match, rank in others.exclude(user=user).values_list("user", "match", "rank"):
        met.setdefault(rival, []).append((own[match], rank))
    chosen = sorted(met, key=lambda rival: (-len(met[rival]), rival))[:most]
    people = User.objects.in_bulk(chosen)
    return [Rivalry.of(people[rival], met[rival]) for rival in chosen]


def known_to(user: User | None, rival_id: int) -> User | None:
    """A member is known to all, and a guest to those who have shared a table with them."""
    rival = User.objects.filter(pk=rival_id, is_active=True).first()
    if rival is None or rival.is_member or rival == user:
        return rival
    return rival if user and rival.seats.filter(match__seats__user=user).exists() else None
