"""Reporting, from each place where people meet. Only someone who is shown there can be named."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import limits
from accounts.guests import current_user, signed_in
from accounts.models import User
from accounts.names import isolated
from games.clubs.models import Club
from games.clubs.views import decorators as clubs
from games.models import ChatMessage
from games.reports import filing
from games.reports.forms import LineForm
from games.table.actions.refusals import NotAllowed, Refused
from games.table.forms.seats import PersonForm
from games.table.records import Table
from games.table.views.decorators import Answer, action, open_table, read
from games.table.views.table_screen import is_htmx, show


@action
def line(request: HttpRequest, code: str, user: User) -> Answer:
    table = open_table(request, code)
    if not table.is_in_company(user):
        raise NotAllowed(_("Only the players and the bench can talk here."))
    said = table.match.lines.filter(pk=read(LineForm, request)["line"]).first()
    if said is None:
        raise Refused(_("That line is gone."))
    return _at_the_table(request, table, _file(request, said.author, said))


@action
def name(request: HttpRequest, code: str, user: User) -> Answer:
    table, wanted = open_table(request, code), read(PersonForm, request)["person"]
    person = next((each for each in table.everyone if each.pk == wanted), None)
    if person is None:
        raise Refused(_("That person is not at this table."))
    return _at_the_table(request, table, _file(request, person))


@clubs.action
def member(request: HttpRequest, club: Club, user: User) -> HttpResponse:
    found = club.members.current().filter(user=read(PersonForm, request)["person"]).first()
    if found is None:
        raise Refused(_("Pick another member of this club."))
    messages.info(request, _file(request, found.user))
    return redirect("club_members", club.code)


def player(request: HttpRequest, name: str) -> HttpResponse:
    person = User.objects.member_named(name)
    if person is None:
        raise Http404
    profile = reverse("player", args=[person.username])
    if request.method != "POST":
        return redirect(profile)
    if current_user(request) is None:
        return redirect_to_login(profile)
    try:
        messages.info(request, _file(request, person))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect(profile)


def _file(request: HttpRequest, person: User, said: ChatMessage | None = None) -> str:
    """Returns what the reporter is told."""
    facts = {"name": isolated(person.name)}
    try:
        filing.file(signed_in(request), limits.address(request), person, said)
    except limits.LimitReached as limit:
        return _("%(name)s is muted, but not reported. %(cause)s") % (facts | {"cause": str(limit)})
    return _("%(name)s is reported and muted.") % facts


def _at_the_table(request: HttpRequest, table: Table, notice: str) -> HttpResponse:
    if is_htmx(request):
        return show(request, table, notice=notice)
    messages.info(request, notice)
    return redirect(table.match)
