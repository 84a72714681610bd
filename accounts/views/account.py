"""Looking after one's own account."""

from copy import copy

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views import i18n
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.forms import NAME_TAKEN, NicknameForm, SettingsForm
from accounts.models import User
from accounts.notifications import outbox
from accounts.views.mail import send_confirmation


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = copy(guests.signed_in(request))
    form_class = NicknameForm if user.is_guest else SettingsForm
    form = form_class(request.POST if request.method == "POST" else None, instance=user)
    if form.is_valid():
        try:
            _save(request, form)
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
        else:
            return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@transaction.atomic
def _save(request: HttpRequest, form: NicknameForm | SettingsForm) -> None:
    form.instance.language = get_language() or settings.LANGUAGE_CODE
    user = form.save()
    if not user.gets_play_mail:
        outbox.withdraw(user.pk)
    if "email" in form.changed_data and user.email:
        send_confirmation(request, user)
    else:
        messages.success(request, _("Saved."))


class ChangePassword(SuccessMessageMixin[PasswordChangeForm], auth_views.PasswordChangeView):
    template_name = "accounts/password_change.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password is changed.")


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Django's own switch, and the choice is kept for mail, which has no browser to ask."""
    language = request.POST.get("language")
    if (user := guests.current_user(request)) and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk).update(language=language)
    return i18n.set_language(request)
