"""Confirming an address, resetting a password, and stopping mail."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts import guests, limits, tokens
from accounts.forms import ResetForm
from accounts.models import User
from accounts.notifications import account_mail, outbox


def send_confirmation(request: HttpRequest, user: User) -> None:
    limits.MAILS_BY_ADDRESS.spend(limits.address(request))
    limits.MAILS_BY_RECIPIENT.spend(("confirm", user.pk))
    account_mail.ask_to_confirm(user)
    messages.info(request, _("We sent you a mail to confirm your address."))


@require_POST
@login_required
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    user = guests.signed_in(request)
    if settings.SENDS_MAIL and user.email and not user.email_confirmed:
        send_confirmation(request, user)
    return redirect("account")


@require_safe
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    if user := tokens.confirming(token):
        User.objects.filter(pk=user.pk, email=user.email).update(email_confirmed=True)
        messages.success(request, _("Your address is confirmed."))
    else:
        messages.error(request, _("That link has expired. Ask for a new one in your account."))
    return redirect("home")


# Mail programs post here without a form of ours. The signed token is the proof instead.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user = tokens.unsubscribing(token)
    if user is None:
        raise Http404
    if request.method == "POST":
        user.wants_mail = False
        user.save(update_fields=["wants_mail"])
        outbox.withdraw(user.pk)
    return render(request, "accounts/unsubscribe.html", {"done": not user.wants_mail})


def reset_password(request: HttpRequest) -> HttpResponse:
    form = ResetForm(request.POST if request.method == "POST" else None)
    if not (settings.SENDS_MAIL and form.is_valid()):
        return render(request, "accounts/password_reset.html", {"form": form})
    limits.MAILS_BY_ADDRESS.spend(limits.address(request))
    claims = User.objects.members().filter(email__iexact=form.cleaned_data["email"])
    # Anyone can type someone else's address, and must not crowd out the one who has confirmed it.
    for user in claims.filter(email_confirmed=True) or claims[:5]:
        # In silence, so as not to tell who has an account. The links already sent still work.
        with suppress(limits.LimitReached):
            limits.MAILS_BY_RECIPIENT.spend(("reset", user.pk))
            account_mail.offer_reset(user)
    messages.info(request, _("If that address has an account, a link is on its way to it."))
    return redirect("login")


class ChooseNewPassword(auth_views.PasswordResetConfirmView):
    template_name = "accounts/password_reset_confirm.html"
    post_reset_login = True
    success_url = reverse_lazy("home")
