"""What all views of one table share: finding it, asking who is there, and saying no."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts import limits
from accounts.guests import current_user
from accounts.models import User
from games.models import Match
from games.table.actions.dispatch import Outcome
from games.table.actions.refusals import NotAllowed, Refused, SeatedElsewhere
from games.table.lookup import find_table, is_shut_out
from games.table.records import Table
from games.table.views.table_screen import is_htmx, show

View = Callable[[HttpRequest, str], HttpResponse]
Answer = Outcome | HttpResponse
F = TypeVar("F", bound=forms.Form)


class Malformed(Refused):
    """The request does not say what it should."""


def open_table(request: HttpRequest, code: str) -> Table:
    user = current_user(request)
    try:
        table = find_table(code, user, limits.address(request))
    except Match.DoesNotExist:
        raise Http404 from None
    if not is_shut_out(table, user):
        return table
    if table.match.is_daily:
        raise PermissionDenied(_("This is someone else’s daily table. Play your own!"))
    raise PermissionDenied(_("The host has removed you from this table."))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """Leave the page altogether. htmx would put the other page inside this one."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)


def sign_in_first(request: HttpRequest, code: str) -> HttpResponse:
    return go_to(request, redirect_to_login(reverse("match", args=[code]))["Location"])


def valid(form: F) -> F:
    for name, errors in form.errors.items():
        is_explained = name in (NON_FIELD_ERRORS, "name")
        raise Malformed(errors[0] if is_explained else f"{form[name].label}: {errors[0]}")
    return form


def read(form_class: type[forms.Form], request: HttpRequest) -> dict[str, Any]:
    return valid(form_class(request.POST)).cleaned_data


def open_action(view: Callable[[HttpRequest, str], Answer]) -> View:
    """A POST to a table. It answers with the table as it now is, and with the cause if refused."""

    @wraps(view)
    def wrapper(request: HttpRequest, code: str) -> HttpResponse:
        if request.method != "POST":
            return redirect("match", code)
        try:
            answer = view(request, code)
        except Match.DoesNotExist:
            answer = Outcome(open_table(request, code), [])  # counts the wrong guess, and raises
        except Refused as refusal:
            if isinstance(refusal, SeatedElsewhere) and refusal.user == current_user(request):
                messages.info(request, _("You are still playing here. Finish or leave it first."))
                return go_to(request, refusal.match.get_absolute_url())
            status = {Malformed: 422, NotAllowed: 403}.get(type(refusal), 409)
            return show(request, open_table(request, code), notice=str(refusal), status=status)
        if isinstance(answer, HttpResponse):
            return answer
        return show(request, answer.table) if is_htmx(request) else redirect("match", code)

    return wrapper


def action(view: Callable[[HttpRequest, str, User], Answer]) -> View:
    """The same, for someone who must be signed in."""

    @open_action
    @wraps(view)
    def wrapper(request: HttpRequest, code: str) -> Answer:
        user = current_user(request)
        return view(request, code, user) if user else sign_in_first(request, code)

    return wrapper
