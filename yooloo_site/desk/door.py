"""Who may use the desk: an owner who has typed their password lately, as for the admin."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from accounts import guests, sessions
from accounts.forms import OwnPasswordForm
from accounts.screen import Screen

View = Callable[..., HttpResponseBase]

NOT_CARRIED = {"csrfmiddlewaretoken", "form_key", "password"}


@dataclass(frozen=True)
class Door(Screen):
    template = "desk/door.html"

    form: OwnPasswordForm
    onward: str
    # A form that was sent after the door had closed waits in the page, so nothing typed is lost.
    holds_a_form: bool
    fields: list[tuple[str, str]]

    @classmethod
    def answer(
        cls, request: HttpRequest, form: OwnPasswordForm, onward: str, *, holds_a_form: bool
    ) -> HttpResponse:
        fields = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if holds_a_form and name not in NOT_CARRIED
        ]
        status = 403 if holds_a_form else 200
        return cls(form, onward, holds_a_form, fields).render(request, status=status)


def owner_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        refusal = refusal_for(request)
        if not refusal and sessions.has_fresh_password(request.session):
            return view(request, *args, **kwargs)
        if "HX-Request" in request.headers:
            return HttpResponseClientRefresh()  # or the door would land inside a panel
        if refusal:
            return refusal
        form = OwnPasswordForm(request)
        form.is_bound = False  # what was posted is meant for the view
        is_post = request.method == "POST"
        return Door.answer(request, form, request.get_full_path(), holds_a_form=is_post)

    return guarded


def door(request: HttpRequest) -> HttpResponse:
    if refusal := refusal_for(request):
        return refusal
    onward = request.GET.get("next", "")
    # Never on a GET, or a stranger's link could have the owner send a form, password and all.
    holds_a_form = request.method == "POST" and "again" in request.GET
    if not onward.startswith(reverse("desk")) or not onward.isprintable():
        onward, holds_a_form = reverse("desk"), False
    form = OwnPasswordForm(request)
    if not form.is_valid():
        return Door.answer(request, form, onward, holds_a_form=holds_a_form)
    sessions.note_password(request.session)
    return HttpResponseRedirect(onward, preserve_request=holds_a_form)


def refusal_for(request: HttpRequest) -> HttpResponse | None:
    """What anyone but an owner gets."""
    user = guests.current_user(request)
    if user is None or not user.is_member:
        # After signing in they arrive with a GET, which an action's address does not take.
        return redirect_to_login(
            request.get_full_path() if request.method == "GET" else reverse("desk")
        )
    if not user.is_owner:
        raise PermissionDenied
    return None
