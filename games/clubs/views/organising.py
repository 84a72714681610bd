"""The list of members, and the organiser's actions."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.screen import Screen
from games.clubs.actions import members, merging, scores
from games.clubs.forms import ClubNameForm, SamePersonForm, SeasonForm
from games.clubs.models import Club, Member, Season
from games.clubs.models.club import organisers_among
from games.clubs.projections.scores import Scores
from games.clubs.views.decorators import action, open_club
from games.table.actions.refusals import Refused
from games.table.forms.seats import PersonForm, SwitchForm
from games.table.projections.labels import numbered
from games.table.views.decorators import read


@dataclass(frozen=True)
class Members(Screen):
    template = "clubs/members.html"
    club: Club
    members: list[Member]
    organisers: list[Member]
    juniors: list[Member]  # the organisers whom the viewer can dismiss, themselves included
    removable: list[Member]
    others: list[Member]
    lost: list[Member]  # guests who may have come back as someone else
    removed: list[Member]
    reportable: list[tuple[User, str]]
    is_organiser: bool
    has_a_league: bool
    season_to_end: Season | None  # one without results could have no champion
    form: ClubNameForm


def page(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    if found.member is None:
        return redirect(found.club)
    club, inside = found.club, list(found.club.members.current().select_related("user"))
    organisers = organisers_among(inside)
    is_organiser = found.member in organisers
    form = ClubNameForm(request.POST or None, initial={"club": club.name})
    if is_organiser and form.is_valid():
        try:
            members.rename(club, found.member.user, form.cleaned_data["club"])
        except Refused as refusal:
            form.add_error("club", str(refusal))
        else:
            messages.success(request, _("Saved."))
            return redirect("club_members", club.code)
    removed = club.members.filter(status=Member.Status.REMOVED, user__is_active=True)
    below = [member for member in inside if is_organiser and found.member.may_oust(member)]
    removable = [member for member in below if member != found.member]
    others = [member for member in inside if member != found.member]
    people = [member.user for member in others]
    club_scores = Scores(club, found.member.user) if is_organiser else None
    return Members(
        club=club,
        members=inside,
        organisers=organisers,
        juniors=[each for each in below if each.organiser_since] if len(organisers) > 1 else [],
        removable=removable,
        others=others,
        lost=[member for member in removable if member.user.is_guest],
        removed=list(removed.select_related("user").order_by("-pk")[: members.MOST_MEMBERS]),
        reportable=list(zip(people, numbered(each.name for each in people), strict=True)),
        is_organiser=is_organiser,
        has_a_league=club.leagues.running().exists(),
        season_to_end=club_scores.season if club_scores and club_scores.this_season else None,
        form=form,
    ).render(request)


@action
def leave(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.leave(club, user)
    messages.success(request, _("You have left the club."))
    return redirect("clubs")


@action
def remove(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.remove(club, user, read(PersonForm, request)["person"])
    messages.success(
        request, _("They are removed, and the club has a new link. The old one lets nobody new in.")
    )
    return redirect("club_members", club.code)


@action
def let_back_in(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.let_back_in(club, user, read(PersonForm, request)["person"])
    messages.success(request, _("They can join again by the link."))
    return redirect("club_members", club.code)


@action
def hand_over(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.hand_over(club, user, read(PersonForm, request)["person"])
    messages.success(request, _("The club has a new organiser."))
    return redirect("club_members", club.code)


@action
def appoint(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.appoint(club, user, read(PersonForm, request)["person"])
    messages.success(request, _("The club has another organiser."))
    return redirect("club_members", club.code)


@action
def dismiss(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.dismiss(club, user, read(PersonForm, request)["person"])
    messages.success(request, _("Saved."))
    return redirect("club_members", club.code)


@action
def make_one(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    data = read(SamePersonForm, request)
    merging.make_one(club, user, data["guest"], data["person"])
    messages.success(request, _("The two are one member now."))
    return redirect("club_members", club.code)


@action
def replace_link(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.replace_link(club, user, keeps_tvs=read(SwitchForm, request)["on"])
    messages.success(request, _("The club has a new link. The old one lets nobody new in."))
    return redirect(club)


@action
def end_season(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    scores.end_season(club, user, read(SeasonForm, request)["season"])
    messages.success(request, _("A new season has begun."))
    return redirect(club)


@action
def delete(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    members.delete(club, user)
    messages.success(request, _("The club is deleted. Its matches stay in everyone’s history."))
    return redirect("clubs")
