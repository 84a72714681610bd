"""Finding a person, and helping a member who cannot get in."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.paginator import Page, Paginator
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts import devices, guests, rescue
from accounts.forms import NAME_TAKEN, FreshPageForm, free_username, username_field
from accounts.models import Device, FormerName, User
from accounts.screen import Screen
from yooloo_site.desk import finding
from yooloo_site.desk.door import owner_only
from yooloo_site.hosting import invocation

PAGE = 20


class GiveBackForm(FreshPageForm):
    username = username_field(help_text=gettext_lazy("The name that it is to have from now on."))

    def __init__(self, member: User, data: Any = None) -> None:
        super().__init__(data, initial={"username": _true_name(member)}, auto_id="back_%s")
        self.member = member
        self.fields["username"].widget.attrs["autocomplete"] = "off"  # it is not the owner's own

    def clean_username(self) -> str:
        return free_username(self.cleaned_data["username"], self.member)


def _true_name(member: User) -> str:
    """The earliest that they have had lately, and can have again."""
    for former in member.former_names.all():
        with suppress(forms.ValidationError):
            return free_username(former.name, member)
    return member.username


@dataclass(frozen=True)
class People(Screen):
    template = "desk/people.html"
    typed: str
    page: Page[User]
    longest: int = finding.LONGEST


@dataclass(frozen=True)
class Person(Screen):
    template = "desk/person.html"
    person: User
    former_names: list[FormerName]
    devices: list[Device]
    last_here: datetime | None
    matches: int
    # Only for those who can be helped so.
    link_form: FreshPageForm | None
    give_back_form: GiveBackForm | None
    password_command: str  # for an owner


@dataclass(frozen=True)
class Link(Screen):
    template = "desk/link.html"
    person: User
    link: str
    is_given_back: bool = False


@owner_only
@require_safe
def people(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("q", "")[: finding.LONGEST]
    found = finding.find(typed).prefetch_related("former_names")
    return People(typed, Paginator(found, PAGE).get_page(request.GET.get("page"))).render(request)


@owner_only
@require_safe
def person(request: HttpRequest, pk: int) -> HttpResponse:
    return _page_of(_someone(pk)).render(request)


@owner_only
@require_POST
def make_reset_link(request: HttpRequest, pk: int) -> HttpResponse:
    member = _member(pk)
    if not member.can_sign_in:
        messages.error(request, _("This account is deactivated, so a link would not open it."))
    elif not (form := FreshPageForm(request.POST)).is_valid():
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    else:
        link = rescue.reset_link(request, member)
        _log(request, member, "Reset link made.")
        return Link(member, link).render(request)
    return redirect("desk_person", pk)


@owner_only
@require_POST
def give_back(request: HttpRequest, pk: int) -> HttpResponse:
    member = _member(pk)
    form = GiveBackForm(member, request.POST)
    if form.is_valid():
        try:
            link = rescue.give_back(request, member, form.cleaned_data["username"])
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            member.refresh_from_db()
            _log(request, member, "Given back.")
            return Link(member, link, is_given_back=True).render(request)
    return _page_of(member, form).render(request)


def _page_of(user: User, refused: GiveBackForm | None = None) -> Person:
    signed_in, can_rescue = list(devices.of(user)), rescue.can_rescue(user)
    visits = filter(None, [user.last_login, *(device.seen_at for device in signed_in)])
    return Person(
        user,
        former_names=list(user.former_names.all()),
        devices=signed_in,
        last_here=max(visits, default=None),
        matches=user.seats.filter(match__rounds__number=1, match__rounds__tricks__gt=0).count(),
        link_form=FreshPageForm() if can_rescue and user.can_sign_in else None,
        give_back_form=(refused or GiveBackForm(user)) if can_rescue else None,
        password_command=invocation.of("changepassword", user.username),
    )


def _someone(pk: int) -> User:
    return get_object_or_404(User.objects.exclude(kind=User.Kind.DELETED), pk=pk)


def _member(pk: int) -> User:
    if not rescue.can_rescue(user := _someone(pk)):
        raise Http404
    return user


def _log(request: HttpRequest, member: User, what: str) -> None:
    """In the admin's own history of that user."""
    changed = User.objects.filter(pk=member.pk)
    LogEntry.objects.log_actions(guests.signed_in(request).pk, changed, CHANGE, what)
