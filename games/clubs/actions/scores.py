"""Keeping a club's standings true: summing them, striking a match, and ending a season."""

from dataclasses import asdict

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.models import User
from games import site_time
from games.clubs.actions.members import member_of, organising
from games.clubs.models import Club, Member, Result, Ruling, Season, Standing
from games.table.actions.refusals import Refused

MOST_SEASONS = 500


def add(result: Result) -> None:
    standing, _is_new = result.season.standings.get_or_create(member=result.member)
    Standing.objects.filter(pk=standing.pk).update(**asdict(standing.tally.plus(result.tally)))


def recount(members: QuerySet[Member], seasons: QuerySet[Season]) -> None:
    """Sum these standings afresh from their results. Titles stay."""
    scope = {"member__in": members, "season__in": seasons}
    Standing.objects.filter(**scope).update(**dict.fromkeys(Standing.SUMS, 0))
    results = Result.objects.filter(Ruling.spares_its_match(), **scope)
    sums = results.values_list("season", "member").annotate(
        Count("pk"),
        won=Count("pk", filter=Q(rank=1)),
        earned=Sum("points"),
        played=Sum("rounds"),
        weighted=Sum(F("points") * F("rounds")),
    )
    for season, member, *figures in sums:
        tally = dict(zip(Standing.SUMS, figures, strict=True))
        Standing.objects.update_or_create(season_id=season, member_id=member, defaults=tally)


def strike(club: Club, user: User, code: str, *, is_struck: bool) -> None:
    """Take a match out of the current season, or put it back."""
    with organising(club, user):
        current = club.seasons.filter(ended_at=None)
        results = Result.objects.filter(season__in=current, match__code=code)
        match_id = results.values_list("match", flat=True).first()
        if match_id is None:
            raise Refused(_("That match is not in the current season."))
        if club.matches.filter(match=match_id, league__ended_at__isnull=False).exists():
            raise Refused(_("That match belongs to a league that is over, and stays as it is."))
        if is_struck == club.rulings.filter(match=match_id, kind=Ruling.Kind.STRUCK).exists():
            return
        kind = Ruling.Kind.STRUCK if is_struck else Ruling.Kind.PUT_BACK
        ruling = {"kind": kind, "by": member_of(club, user), "at": site_time.now()}
        club.rulings.update_or_create(match_id=match_id, defaults=ruling)
        recount(club.members.filter(pk__in=results.values("member")), current)


def end_season(club: Club, user: User, number: int) -> None:
    """End season `number` if it is the current one, so that a second tap does not end the next."""
    with organising(club, user):
        season = Season.objects.get(club=club, ended_at=None)
        if season.number != number:
            return
        standings = season.standings.filter(member__in=club.members.current(), matches__gt=0)
        forms = {standing.pk: standing.tally.form for standing in standings}
        if not forms:
            raise Refused(_("This season has no results yet, so it can have no champion."))
        if number >= MOST_SEASONS:
            raise Refused(_("A club can have %(most)d seasons.") % {"most": MOST_SEASONS})
        best = max(forms.values())
        standings.filter(pk__in=[pk for pk in forms if forms[pk] == best]).update(is_champion=True)
        # Or someone who had left, and was ahead, would top the table that it keeps.
        season.standings.exclude(pk__in=forms).update(is_listed=False)
        season.ended_at = site_time.now()
        season.save(update_fields=["ended_at"])
        club.seasons.create(number=number + 1)
