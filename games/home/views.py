from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games import codes
from games.clubs.projections import Summary, summaries
from games.daily import projections as daily
from games.daily.views import today
from games.forms.seats import CodeForm
from games.history import ladder, matches, rivalries, rows
from games.lookup import find_table
from games.models import Colour, Level, Match, Seat
from games.projections.inbox import Section, inbox
from games.views.starting import remembered_level
from games.views.table_screen import is_htmx

LATELY = REGULARS = CLUBS = 3


@dataclass(frozen=True)
class Inbox(Screen):
    template = "games/home.html"
    inbox: dict[str, Section]


@dataclass(frozen=True)
class Past:
    lately: list[rows.Row] = field(default_factory=list)
    regulars: list[rivalries.Rivalry] = field(default_factory=list)
    beaten: list[Level] = field(default_factory=list)
    clubs: list[Summary] = field(default_factory=list)
    streak: daily.Streak = field(default_factory=daily.Streak)

    @property
    def next_level(self) -> Level | None:
        return ladder.next_level(self.beaten)


@dataclass(frozen=True)
class Home(Inbox):
    past: Past
    is_regular: bool
    form: CodeForm
    level: str
    colour: str
    colours: tuple[Colour, ...] = tuple(Colour)
    levels: tuple[Level, ...] = tuple(Level)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = current_user(request)
    if is_htmx(request):
        return Inbox(inbox(user) if user else {}).render(request, "inbox")
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid() and (found := _look_up(request, form)):
        return found
    waiting, past = (inbox(user), _past(request, user)) if user else ({}, Past())
    level = remembered_level(request)
    return Home(
        waiting,
        past,
        is_regular=bool(waiting or past.lately or past.clubs or past.streak.days),
        form=form,
        level=past.next_level if level in past.beaten and past.next_level else level,
        colour=user.favourite_colour if user and user.favourite_colour else Colour.WHITE,
    ).render(request)


def _look_up(request: HttpRequest, form: CodeForm) -> HttpResponse | None:
    code = form.cleaned_data["code"]
    if codes.could_be(code, codes.CLUB_PATTERN) and set(code) <= set(codes.ALPHABET):
        return redirect("club", code)
    if not codes.could_be(code):
        form.add_error("code", _("A code has six letters and digits, like KM4-7TX."))
        return None
    try:
        return redirect(find_table(code, current_user(request), limits.address(request)).match)
    except Match.DoesNotExist:
        form.add_error("code", _("No match has that code. Check it with the host."))
        return None


def _past(request: HttpRequest, user: User) -> Past:
    visible = Seat.objects.results_for(user)
    tables = matches.tables(user, matches.Filter(state="finished"), None, LATELY)
    return Past(
        lately=rows.rows(tables, user, visible),
        regulars=rivalries.regulars(user, visible, REGULARS),
        beaten=ladder.beaten(user, visible),
        clubs=summaries(user, CLUBS),
        streak=daily.streak(user, today(request)),
    )


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    return render(request, "manifest.json", content_type="application/manifest+json")
