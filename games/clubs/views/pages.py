"""Finding a club, joining it, and its page."""

from collections.abc import Callable
from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import addresses
from accounts.guests import current_user, user_or_new_guest
from accounts.models import User
from accounts.screen import Screen
from games import codes, timestamps
from games.clubs import presence
from games.clubs.actions import evenings, members
from games.clubs.evening import Evening
from games.clubs.forms import DealForm, NewClubForm, ViewForm
from games.clubs.models import Club
from games.clubs.projections import Summary, summaries
from games.clubs.projections.board import LEAGUE, RIVALS, Board, Viewer
from games.clubs.venues import dealt_to
from games.clubs.views.decorators import action, host, open_club
from games.history.rivalries import Rivalry
from games.table.actions.refusals import Refused
from games.table.forms.seats import NameForm, SinceForm
from games.table.views.decorators import go_to, read
from games.table.views.starting import may_host, starter
from games.table.views.table_screen import is_htmx

REGULAR = 3  # matches, after which a guest has something to lose


@dataclass(frozen=True)
class ClubList(Screen):
    template = "clubs/list.html"
    clubs: list[Summary]


@dataclass(frozen=True)
class NewClub(Screen):
    template = "clubs/new.html"
    form: NewClubForm


@dataclass(frozen=True)
class JoinPage(Screen):
    template = "clubs/join.html"
    club: Club
    size: int
    form: NameForm


@dataclass(frozen=True)
class ClubPage(Screen):
    template = "clubs/club.html"
    club: Club
    viewer: Viewer
    regions: dict[str, object]
    rivalries: list[Rivalry]
    has_more_rivalries: bool
    is_regular_guest: bool
    is_alone: bool
    link: str
    socket: str
    now: int  # milliseconds


@require_safe
def club_list(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    return ClubList(summaries(user) if user else []).render(request)


def new(request: HttpRequest) -> HttpResponse:
    if not may_host(request):
        return redirect_to_login(request.path)
    data = request.POST if request.method == "POST" else None
    form = NewClubForm(data, user=current_user(request))
    if form.is_valid():
        organiser = starter(request, form.cleaned_data.get("name", ""))
        try:
            return redirect(members.create(organiser, form.cleaned_data["club"]))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return NewClub(form).render(request)


def club(request: HttpRequest, code: str) -> HttpResponse:
    found = open_club(request, code)
    if found.member is None:
        return _join(request, found.club, then=lambda _user: redirect(found.club))
    if request.method == "POST" or not found.has_the_link:
        return go_to(request, found.club.get_absolute_url())
    shown, user, since = found.club, found.member.user, SinceForm(request.GET)
    if since.is_valid() and (
        match := dealt_to(shown.matches.all(), user, since.cleaned_data["since"])
    ):
        return go_to(request, match.get_absolute_url())
    if request.GET.get("scores") == LEAGUE:
        return go_to(request, reverse("club_league", args=[code]))
    presence.arrive(found.member)
    now, board = timestamps.now(), Board(shown, user)
    viewer = Viewer(user, *ViewForm(request.GET).chosen())
    rivalries = board.scores.head_to_head[: viewer.most(RIVALS)]
    view = {"language": get_language(), "scores": viewer.span, "whole": viewer.wants_all}
    return ClubPage(
        club=shown,
        viewer=viewer,
        regions=board.regions(viewer),
        rivalries=rivalries,
        has_more_rivalries=len(rivalries) < len(board.scores.head_to_head),
        is_regular_guest=user.is_guest and board.scores.matches_of(user) >= REGULAR,
        is_alone=len(board.scores.members) == 1,
        link=addresses.shared_url(request, shown.get_absolute_url()),
        socket=reverse("club_socket", "games.clubs.routing", args=[code], query=view),
        now=now,
    ).render(request, "live" if is_htmx(request) else "")


def seat(request: HttpRequest, code: str) -> HttpResponse:
    """Where the QR code of a club's lobby leads: into the club, and then to a seat."""
    found = open_club(request, code)

    def sit_down(user: User) -> HttpResponse:
        return redirect(evenings.take_a_seat(found.club, user) or found.club)

    if found.member is None:
        return _join(request, found.club, then=sit_down)
    if request.method == "POST":
        return sit_down(found.member.user)
    # A link's preview must seat nobody, so a member is only shown the table and its "Join".
    evening, user_id = Evening(found.club), found.member.user_id
    table = next(filter(None, [evening.table_of(user_id), *evening.free_seats_for(user_id)]), None)
    return redirect(table.match if table else found.club)


def _join(request: HttpRequest, club: Club, then: Callable[[User], HttpResponse]) -> HttpResponse:
    if is_htmx(request):
        return go_to(request, club.get_absolute_url())  # they have left in another tab
    form = NameForm(request.POST if request.method == "POST" else None, user=current_user(request))
    inside = club.members.current()
    if form.is_valid():
        try:
            members.require_room(club)  # before a guest is made for nothing
            faces = set(inside.values_list("user__face", flat=True))
            user = user_or_new_guest(request, form.cleaned_data.get("name", ""), faces)
            members.join(club, user)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return then(user)
    return JoinPage(club, inside.count(), form).render(request)


@require_safe
def mistyped(request: HttpRequest, typed: str, screen: str = "") -> HttpResponse:
    code = codes.read(typed)
    if not codes.could_be(code, codes.CLUB_PATTERN):
        raise Http404
    return redirect("club_tv" if screen else "club", code)


@action
def start(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    return redirect(evenings.start(club, host(request)))


@action
def deal(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    data = read(DealForm, request)
    try:
        return redirect(evenings.deal(club, host(request), data["rounds"], data["together"]))
    except evenings.NotYet:
        return redirect(club)  # with no message, which would outlast the wait


@action
def call(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    if called := evenings.call(club, user):
        news = ngettext("%(n)d member was called.", "%(n)d members were called.", called)
        messages.success(request, news % {"n": called})
    else:
        advice = _("The others were called already, or get no mail or notification. Send the link.")
        messages.info(request, advice)
    return redirect(club)
