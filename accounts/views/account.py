"""Looking after one's own account."""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts import credentials, devices, features, guests, limits, links, notices, rescue
from accounts.faces import Face
from accounts.forms import NAME_TAKEN, ChangePasswordForm, FaceForm, NicknameForm, SettingsForm
from accounts.models import Code, Device, User
from accounts.notifications import account_mail, outbox
from accounts.screen import Screen
from accounts.views.confirming import send_confirmation


@dataclass(frozen=True)
class AccountPage(Screen):
    template = "accounts/account.html"
    form: NicknameForm | SettingsForm
    devices: list[Device]
    needs_recovery_code: bool
    refused: list[User]
    faces: tuple[Face, ...] = tuple(Face)


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = copy(guests.signed_in(request))
    data = request.POST if request.method == "POST" else None
    form = (
        NicknameForm(data, instance=user)
        if user.is_guest
        else SettingsForm(request, data, instance=user)
    )
    if form.is_valid():
        try:
            _save(request, form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            if "wants_mail" in form.changed_data:
                features.call("catch_up", User.objects.get(pk=user.pk))
            return redirect("account")
    can_reset = settings.SENDS_MAIL and user.email_confirmed
    has_way_back = can_reset or user.codes.filter(kind=Code.Kind.RECOVERY).exists()
    return AccountPage(
        form,
        devices=list(devices.of(user)),
        needs_recovery_code=user.is_member and not has_way_back,
        refused=list(user.refuses.order_by("pk")),
    ).render(request)


@transaction.atomic
def _save(request: HttpRequest, form: NicknameForm | SettingsForm) -> None:
    user = form.instance
    user.language = get_language() or settings.LANGUAGE_CODE
    # Writing the whole row could bring back a password that was changed a moment ago.
    user.save(update_fields=[*form.Meta.fields, "language"])
    if not user.gets_play_mail:
        outbox.withdraw_mail(user.pk)
    if "username" in form.changed_data:
        rescue.note_former_name(user, form.initial["username"])
        with suppress(limits.LimitReached):
            limits.MAILS_BY_RECIPIENT.spend(("renamed", user.pk))
            account_mail.tell(user, "renamed")
    if isinstance(form, SettingsForm) and form.changes_address:
        _change_address(request, user, form.cleaned_data["email"])
    else:
        messages.success(request, _("Saved."))


def _change_address(request: HttpRequest, user: User, address: str) -> None:
    if address:
        send_confirmation(request, credentials.propose_address(user, address))
    else:
        credentials.remove_address(user)
        messages.success(request, _("Your address is removed."))


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], auth_views.PasswordChangeView):
    form_class = ChangePasswordForm
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed. Other devices are signed out.")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


@require_POST
@login_required
def choose_face(request: HttpRequest) -> HttpResponse:
    form, user = FaceForm(request.POST), guests.signed_in(request)
    if form.is_valid():
        user.face = form.cleaned_data["face"]
        user.save(update_fields=["face"])
    else:
        messages.error(request, _("Pick one of the faces."))
    return redirect("account")


@require_POST
@login_required
def allow_double(request: HttpRequest) -> HttpResponse:
    user = guests.signed_in(request)
    user.allows_double = "on" in request.POST
    user.save(update_fields=["allows_double"])
    messages.success(request, _("Saved."))
    return redirect("account")


@require_POST
@login_required
def accept_invitations(request: HttpRequest, pk: int) -> HttpResponse:
    """From someone who was refused."""
    refuses = guests.signed_in(request).refuses
    refuses.remove(*refuses.filter(pk=pk))
    messages.success(request, _("Saved."))
    return redirect("account")


@require_POST
def dismiss_notices(request: HttpRequest) -> HttpResponse:
    notices.dismiss(request.session)
    if (user := guests.current_user(request)) and user.owners_notices:
        User.objects.filter(pk=user.pk).update(owners_notices=[])
    return redirect(links.onward(request) or "home")


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own switch, and the choice is kept for mail, which has no browser to ask."""
    language = request.POST.get("language")
    if (user := guests.current_user(request)) and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk).update(language=language)
    return i18n.set_language(request)
