"""How one player has fared against another."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Seat
from games.models.seat import SeatQuerySet

# Limits, so that a page does not get slower with each match played.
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
        """The address of the rival's profile, or of the history with them if they have none."""
        if self.rival.has_profile:
            return reverse("player", args=[self.rival.username])
        return reverse("history", query={"rival": self.rival.pk})

    @property
    def record(self) -> str:
        if not self.matches:
            return _("You have not met yet")
        if self.ahead == self.behind:
            sentence = _("Level at %(wins)s to %(against)s")
        elif self.ahead > self.behind:
            sentence = _("You lead %(wins)s to %(against)s")
        else:
            sentence = _("You trail %(wins)s to %(against)s")
        return sentence % {"wins": self.ahead, "against": self.behind}

    @property
    def is_capped(self) -> bool:
        return self.matches == SHARED_MATCHES


def between(viewer: User, rival: User, visible: SeatQuerySet) -> Rivalry:
    theirs = visible.counted().filter(user=rival)
    shared = theirs.filter(match__seats__user=viewer, match__seats__counted_rank__isnull=False)
    ranks = shared.order_by("-match_id").values_list("match__seats__counted_rank", "counted_rank")
    return Rivalry.of(rival, ranks[:SHARED_MATCHES])


def regulars(user: User, seats: SeatQuerySet, most: int) -> list[Rivalry]:
    """Rivalries with the people whom the user met most often in their recent matches."""
    recent = seats.counted().filter(user=user).order_by("-match_id")
    own = dict(recent.values_list("match", "counted_rank")[:RECENT_MATCHES])
    others = Seat.objects.counted().filter(match__in=own, user__is_active=True).exclude(user=user)
    met: dict[int, list[tuple[int | None, int | None]]] = {}
    for rival, match, rank in others.values_list("user", "match", "counted_rank"):
        met.setdefault(rival, []).append((own[match], rank))
    chosen = sorted(met, key=lambda rival: (-len(met[rival]), rival))[:most]
    people = User.objects.in_bulk(chosen)
    return [Rivalry.of(people[rival], met[rival]) for rival in chosen]


def known_to(user: User | None, reference: int | str) -> User | None:
    """Anyone whom the user has played, a member on the leaderboard, or any by their whole name."""
    if isinstance(reference, str):
        rival = User.objects.member_named(reference.removeprefix("@"))
        return rival if rival and rival.is_active else None
    rival = User.objects.filter(pk=reference, is_active=True).first()
    if rival is None or (rival.is_member and rival.on_leaderboard) or rival == user:
        return rival
    return rival if user and rival.seats.filter(match__seats__user=user).exists() else None


def all_known_to(user: User | None, references: Iterable[int | str]) -> list[User]:
    return list(dict.fromkeys(filter(None, (known_to(user, each) for each in references))))
