from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts import limits
from accounts.guests import current_user
from accounts.models import User
from accounts.screen import Screen
from games.models import Match
from games.open_tables import actions, projections
from games.open_tables.forms import FindForm
from games.table.actions.refusals import Refused
from games.table.forms.seats import SwitchForm
from games.table.views.decorators import Answer, action, go_to, read, valid
from games.table.views.starting import may_meet_strangers, starter
from games.table.views.table_screen import is_htmx

View = Callable[..., HttpResponse]


@dataclass(frozen=True)
class OpenTables(Screen):
    template = "open_tables/list.html"
    rows: tuple[projections.Row, ...]
    form: FindForm
    socket: str


def where_offered(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not settings.OPEN_TABLES:
            raise Http404
        if may_meet_strangers(current_user(request)):
            return view(request, **arguments)
        return go_to(request, redirect_to_login(reverse("open_tables"))["Location"])

    return wrapper


@require_safe
@where_offered
def open_tables(request: HttpRequest) -> HttpResponse:
    form = FindForm(user=current_user(request))
    socket = reverse("open_tables_socket", "games.routing")
    screen = OpenTables(projections.rows(), form, socket)
    return screen.render(request, "live" if is_htmx(request) else "")


@where_offered
def find(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("open_tables")
    try:
        return go_to(request, _seat(request).get_absolute_url())
    except (Refused, limits.LimitReached) as refusal:
        messages.error(request, str(refusal))
        return go_to(request, reverse("open_tables"))


def _seat(request: HttpRequest) -> Match:
    asked = valid(FindForm(request.POST, user=current_user(request))).cleaned_data
    if not asked["table"]:
        return actions.find(starter(request, asked.get("name", "")), is_slow=asked["slow"])
    match = Match.objects.filter(pk=asked["table"], is_listed=True).first()
    if match is None:  # before a guest is made for nothing
        raise Refused(actions.GONE)
    return actions.join(starter(request, asked.get("name", "")), match)


@where_offered
@action
def list_lobby(request: HttpRequest, code: str, user: User) -> Answer:
    if not read(SwitchForm, request)["on"]:
        return actions.close_lobby(code, user)
    limits.LISTINGS.spend(limits.address(request))
    return actions.open_lobby(code, user)
