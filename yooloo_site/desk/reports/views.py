from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Count, Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import links
from accounts.guests import signed_in
from accounts.models import User
from accounts.names import isolated
from accounts.screen import Screen
from games.models import ChatMessage
from games.reports import decisions
from games.reports.models import Decision, Report
from games.table.actions.refusals import Refused
from games.table.views.decorators import read
from yooloo_site.desk.door import View, owner_only
from yooloo_site.desk.reports import cases
from yooloo_site.desk.reports.forms import ResetForm, SeenForm, SilenceForm, SuspendForm


@dataclass(frozen=True)
class Queue(Screen):
    template = "desk/reports/queue.html"
    cases: list[cases.Case]
    page: Page[Any]
    log: Page[Decision]


@dataclass(frozen=True)
class CasePage(Screen):
    template = "desk/reports/case.html"
    person: User
    complaints: list[cases.Complaint]
    names_reporters: bool  # never to the reported, even if that is the owner
    page: Page[Report]
    log: Page[Decision]
    seen: int
    is_waiting: bool
    filed: dict[str, int]  # how many reports of their own are open, and how many were dismissed
    silence: SilenceForm
    suspension: SuspendForm


@owner_only
@require_safe
def queue(request: HttpRequest) -> HttpResponse:
    page = Paginator(cases.waiting(), cases.A_PAGE).get_page(request.GET.get("page"))
    log = Paginator(cases.log(), cases.A_PAGE).get_page(request.GET.get("log"))
    return Queue(cases.cases(page), page, log).render(request)


@owner_only
@require_safe
def case(request: HttpRequest, pk: int) -> HttpResponse:
    return _case(request, get_object_or_404(User, pk=pk), SuspendForm())


def _case(request: HttpRequest, person: User, suspension: SuspendForm) -> HttpResponse:
    owner, log = signed_in(request), cases.log().filter(person=person)
    seen = Report.objects.aggregate(newest=Max("pk", default=0))["newest"]
    page = Paginator(cases.reports_about(person), cases.A_PAGE).get_page(request.GET.get("page"))
    return CasePage(
        person,
        cases.complaints(page, owner),
        names_reporters=person != owner,
        page=page,
        log=Paginator(log, cases.A_PAGE).get_page(request.GET.get("log")),
        seen=seen,
        is_waiting=person.reports.filter(decision=None).exists(),
        filed=person.reports_filed.exclude(person=owner).aggregate(
            open=Count("pk", filter=Q(decision=None)),
            dismissed=Count("pk", filter=Q(decision__kind__in=Decision.DISMISSALS)),
        ),
        silence=SilenceForm(),
        suspension=suspension,
    ).render(request)


def decides(view: Callable[[HttpRequest, User, int], Decision | HttpResponse]) -> View:
    """It leads back to the page that the form was on, which says what came of it."""

    @owner_only
    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, pk: int) -> HttpResponse:
        try:
            answer = view(request, signed_in(request), pk)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            if isinstance(answer, HttpResponse):
                return answer
            news = _("Undone: %(what)s (%(name)s).") if answer.undone_at else "%(what)s: %(name)s."
            messages.success(request, news % {"what": answer, "name": isolated(answer.person.name)})
        return redirect(links.onward(request) or "desk_reports")

    return wrapper


@decides
def dismiss(request: HttpRequest, owner: User, pk: int) -> Decision:
    return decisions.dismiss(owner, get_object_or_404(User, pk=pk), read(SeenForm, request)["seen"])


@decides
def dismiss_filed(request: HttpRequest, owner: User, pk: int) -> Decision:
    reporter = get_object_or_404(User, pk=pk)
    return decisions.dismiss_filed(owner, reporter, read(SeenForm, request)["seen"])


@decides
def remove_line(request: HttpRequest, owner: User, pk: int) -> Decision:
    line = ChatMessage.objects.filter(pk=pk, quotes__isnull=False).first()
    if line is None:
        raise Refused(_("That line is gone."))
    return decisions.remove_line(owner, line)


@decides
def reset_name(request: HttpRequest, owner: User, pk: int) -> Decision:
    person = get_object_or_404(User, pk=pk)
    return decisions.reset_name(owner, person, read(ResetForm, request)["name"])


@decides
def silence(request: HttpRequest, owner: User, pk: int) -> Decision:
    person, data = get_object_or_404(User, pk=pk), read(SilenceForm, request)
    return decisions.silence(owner, person, timedelta(days=data["days"]), data["seen"])


@decides
def suspend(request: HttpRequest, owner: User, pk: int) -> Decision | HttpResponse:
    person, form = get_object_or_404(User, pk=pk), SuspendForm(request.POST)
    if not form.is_valid():
        return _case(request, person, form)
    return decisions.suspend(owner, person, form.cleaned_data["reason"], form.cleaned_data["seen"])


@decides
def undo(request: HttpRequest, owner: User, pk: int) -> Decision:
    return decisions.undo(owner, get_object_or_404(Decision, pk=pk))
