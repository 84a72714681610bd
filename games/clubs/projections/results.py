"""A season's matches, and what the organisers have ruled."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from games.clubs.models import Club, ClubMatch, Result, Ruling, Season

PAGE = 8
WHO = ("by__user", "member__user", "guest")


@dataclass(frozen=True)
class Played:
    results: list[Result]  # the best first
    ruling: Ruling | None
    is_final: bool  # its league is over

    @property
    def is_struck(self) -> bool:
        return self.ruling is not None and self.ruling.kind == Ruling.Kind.STRUCK


def matches_of(
    season: Season, unseen: Collection[int], page_number: str | None
) -> tuple[Page[int], list[Played]]:
    """One page of them, the latest first."""
    ids = season.results.exclude(match__in=unseen).values_list("match", flat=True)
    page = Paginator(ids.distinct().order_by("-match_id"), PAGE).get_page(page_number)
    shown, results = list(page), defaultdict(list)
    rows = Result.objects.filter(match__in=shown).select_related("member__user", "match")
    for result in rows.order_by("rank", "pk"):
        results[result.match_id].append(result)
    rulings = Ruling.objects.filter(match__in=shown).select_related("by__user")
    by_match = {ruling.match_id: ruling for ruling in rulings}
    settled = ClubMatch.objects.filter(match__in=shown, league__ended_at__isnull=False)
    final = set(settled.values_list("match", flat=True))
    return page, [Played(results[pk], by_match.get(pk), pk in final) for pk in shown if results[pk]]


def merges_of(club: Club) -> list[Ruling]:
    merges = club.rulings.filter(kind=Ruling.Kind.MADE_ONE).select_related(*WHO)
    return list(merges.order_by("-pk")[:PAGE])
