"""Someone's matches, newest first."""

import re
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from games.models import Match, Seat, State
from games.models.state import IN_PLAY, NEVER_BEGUN
from games.rules import USUAL
from games.rules.house_rules import every_ruleset
from games.table.projections.players import BOT_NAMES
from games.table.records import Table, tables_of

RANKS = {"won": Q(counted_rank=1), "lost": Q(counted_rank__gt=1)}


@dataclass(frozen=True)
class Filter:
    opponent: str = ""  # any part of a name
    result: str = ""
    state: str = ""
    rules: str = ""  # a house rule, or "usual" for none
    rival: int | None = None
    series: int | None = None
    with_solo: bool = False


def seats_of(user: User, chosen: Filter) -> QuerySet[Seat]:
    seats = Seat.objects.filter(user=user, invitation=None)
    seats = seats.exclude(match__state__in=NEVER_BEGUN)
    if not chosen.with_solo:
        seats = seats.filter(match__kind=Match.Kind.ORDINARY)
    if chosen.result or chosen.state == "finished":
        seats = seats.own_results(user).filter(RANKS.get(chosen.result, Q()))
    if chosen.state == "abandoned":
        seats = seats.filter(match__state=State.ABANDONED)
    elif chosen.state == "running":
        # A match runs, for each of its players, until that player has turned over the last card.
        unseen = Seat.objects.unseen_by(user)
        seats = seats.filter(Q(match__state__in=IN_PLAY) | Q(pk__in=unseen))
    if chosen.rules:
        names = [each.name for each in every_ruleset() if chosen.rules in each.house_rules]
        seats = seats.filter(match__house_rules__in=names or [USUAL.name])
    others = Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))
    if chosen.opponent:
        seats = seats.filter(Exists(others.filter(_called(chosen.opponent))))
    if chosen.rival:
        seats = seats.filter(Exists(others.filter(user=chosen.rival)))
    if chosen.series:
        seats = seats.filter(match__series=chosen.series)
    return seats.order_by("-match_id")


def _called(typed: str) -> Q:
    """A filter for seats whose shown name contains this text, bots and nameless guests included."""
    part = names.plain(typed)
    called = Q(user__name_key__contains=part)
    if numbered := re.fullmatch(r"(.+) \(?[2-6]\)?", part):  # "Sam (2)", or "Sam 2"
        called |= Q(user__name_key__contains=names.whole(numbered[1]))
    called |= Q(user=None, colour__in=[c for c, name in BOT_NAMES.items() if part in name.lower()])
    for kind, name in ((User.Kind.GUEST, _("Guest")), (User.Kind.DELETED, _("Former player"))):
        if part in names.plain(name):
            called |= Q(user__kind=kind, user__nickname="")
    return called


def tables(user: User, chosen: Filter, before: int | None, most: int) -> list[Table]:
    """One page of the user's matches. It starts at an id, since an offset slows later pages."""
    seats = seats_of(user, chosen).select_related("match").only("match")
    if before:
        seats = seats.filter(match_id__lt=before)
    return tables_of(seat.match for seat in seats[:most])
