"""Resetting a password, and stopping mail."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts import limits, signing_in, tokens
from accounts.forms import PASSWORD_RESET, NewPasswordForm, ResetForm
from accounts.models import User
from accounts.notifications import account_mail, outbox


# Mail programs post here without a form of ours. The signed token is the proof instead.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user = tokens.unsubscribing(token)
    if user is None:
        raise Http404
    if request.method == "POST":
        user.wants_mail = False
        user.save(update_fields=["wants_mail"])
        outbox.withdraw_mail(user.pk)
    return render(request, "accounts/unsubscribe.html", {"done": not user.wants_mail})


def reset_password(request: HttpRequest) -> HttpResponse:
    form = ResetForm(request.POST if request.method == "POST" else None)
    if not (settings.SENDS_MAIL and form.is_valid()):
        return render(request, "accounts/password_reset.html", {"form": form})
    limits.MAILS_BY_ADDRESS.spend(limits.address(request))
    for user in User.objects.members_at(form.cleaned_data["email"]).filter(email_confirmed=True):
        # In silence, so as not to tell who has an account. The links already sent still work.
        with suppress(limits.LimitReached):
            limits.MAILS_BY_RECIPIENT.spend(("reset", user.pk))
            account_mail.offer_reset(user)
    messages.info(
        request, _("If an account has confirmed that address, a link is on its way to it.")
    )
    return redirect("login")


class ChooseNewPassword(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/password_reset_confirm.html"
    form_class = NewPasswordForm
    token_generator = tokens.resetting
    success_url = reverse_lazy("home")
    success_message = PASSWORD_RESET

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        signing_in.sign_in(self.request, form.user)
        return response
