"""Getting a table together."""

from dataclasses import dataclass

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits, names
from accounts.forms import FaceForm
from accounts.guests import COOKIE_AGE, current_user, user_or_new_guest
from accounts.models import User
from accounts.screen import Screen
from games.models import Colour, Level
from games.table.actions import duel, lobby, revenge
from games.table.actions.dispatch import Outcome
from games.table.actions.refusals import Refused, own_seat, require_taking_newcomers
from games.table.forms.seats import (
    BotMatchForm,
    ColourForm,
    InviteForm,
    JoinForm,
    LevelForm,
    MatchForm,
    NameForm,
    RevengeForm,
    SeatLevelForm,
    SettingsForm,
    SwitchForm,
)
from games.table.projections.screens.lobby import ColourChoice, colour_choices, companions
from games.table.views.decorators import (
    Answer,
    Malformed,
    action,
    go_to,
    open_action,
    open_table,
    read,
    valid,
)
from games.table.views.starting import may_host, remembered_level, starter


@dataclass(frozen=True)
class NewMatch(Screen):
    template = "table/new.html"
    form: MatchForm
    colours: list[ColourChoice]


def new(request: HttpRequest) -> HttpResponse:
    if not may_host(request):
        return redirect_to_login(request.path)
    form = MatchForm(request.POST if request.method == "POST" else None, user=current_user(request))
    if not form.is_valid():
        return NewMatch(form, colour_choices(Colour.values)).render(request)
    data = form.cleaned_data
    host = starter(request, data.get("name", ""))
    return redirect(lobby.create(host, data["rounds"], data["pace"], data["colour"]).table.match)


def play_against_bots(request: HttpRequest) -> HttpResponse:
    form = BotMatchForm(request.POST)
    if request.method != "POST" or not form.is_valid():
        return redirect("home")
    if not may_host(request):
        return redirect_to_login(reverse("home"))
    level = form.cleaned_data["level"] or remembered_level(request)
    outcome = lobby.play_against_bots(starter(request), level, form.cleaned_data["colour"])
    response = redirect(outcome.table.match)
    response.set_cookie("level", level, max_age=COOKIE_AGE, samesite="Lax")
    return response


@open_action
def join(request: HttpRequest, code: str) -> Answer:
    table, user = open_table(request, code), current_user(request)
    if user and table.seat_of(user):
        return lobby.join(code, user)
    require_taking_newcomers(table)  # before a guest is made for nothing
    form = valid(JoinForm(request.POST, user=user))
    user = user_or_new_guest(request, form.cleaned_data.get("name", ""), table.faces)
    lobby.join(code, user, form.wanted_colour())
    return go_to(request, table.match.get_absolute_url())


@action
def choose_colour(request: HttpRequest, code: str, user: User) -> Answer:
    return lobby.choose_colour(code, user, read(ColourForm, request)["colour"])


@action
def choose_face(request: HttpRequest, code: str, user: User) -> Answer:
    return lobby.choose_face(code, user, read(FaceForm, request)["face"])


@action
def choose_name(request: HttpRequest, code: str, user: User) -> Answer:
    form = valid(NameForm(request.POST, user=user))
    return lobby.choose_name(code, user, form.cleaned_data.get("name", ""))


@action
def want_bot(request: HttpRequest, code: str, user: User) -> Answer:
    return lobby.want_bot(code, user)


@action
def add_bot(request: HttpRequest, code: str, user: User) -> Answer:
    return lobby.add_bot(code, user, read(LevelForm, request)["level"] or Level.NORMAL.value)


@action
def set_level(request: HttpRequest, code: str, user: User) -> Answer:
    data = read(SeatLevelForm, request)
    return lobby.set_level(code, user, data["seat"], data["level"])


@action
def change_settings(request: HttpRequest, code: str, user: User) -> Answer:
    form = valid(SettingsForm(request.POST))
    data = form.cleaned_data
    return lobby.change_settings(
        code, user, data["rounds"], data["pace"], data["together"], data["for_fun"], form.ruleset()
    )


@action
def switch_duel(request: HttpRequest, code: str, user: User) -> Answer:
    return (duel.play_duel if read(SwitchForm, request)["on"] else duel.make_room)(code, user)


@action
def invite(request: HttpRequest, code: str, user: User) -> Answer:
    table, data = open_table(request, code), read(InviteForm, request)
    own_seat(table, user)
    limits.INVITATIONS.spend(user.pk)
    known = companions(table, user)
    if data["companion"]:
        invitee = next((each for each in known if each.pk == data["companion"]), None)
        return lobby.invite(code, user, invitee) if invitee else Outcome(table, [])
    name = data["username"]
    if not name:
        raise Malformed(_("Type the username of the player to invite."))
    namesake = next((each for each in known if names.key(each.name) == names.key(name)), None)
    if invitee := User.objects.member_named(name) or namesake:
        return lobby.invite(code, user, invitee)
    raise Refused(
        _("Nobody has the username “%(name)s”. Send them the link instead.")
        % {"name": names.isolated(name)}
    )


@action
def start(request: HttpRequest, code: str, user: User) -> Answer:
    return lobby.start(code, user)


@action
def take_revenge(request: HttpRequest, code: str, user: User) -> Answer:
    asked = read(RevengeForm, request)
    table = revenge.take_revenge(
        code,
        starter(request),
        may_start=may_host(request),
        in_lobby=asked["setup"],
        lets_bench_in=asked["bench"],
    ).table
    is_host = table.host is not None and table.host is table.seat_of(user)
    if asked["setup"] and is_host and table.match.is_playing and table.match.is_forming:
        return go_to(request, reverse("setup", args=[table.match.code]))
    return go_to(request, table.match.get_absolute_url())
