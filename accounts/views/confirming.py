"""Confirming an address. It takes both the mailed link and the member, signed in."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import credentials, emails, features, guests, limits, tokens
from accounts.models import User
from accounts.notifications import account_mail


def send_confirmation(request: HttpRequest, user: User) -> None:
    limits.MAILS_BY_ADDRESS.spend(limits.address(request))
    limits.MAILS_BY_RECIPIENT.spend(("confirm", user.pk))
    # Anyone can make many accounts, and give them all someone else's address.
    limits.CONFIRMATIONS.spend(("confirm", emails.key(user.unconfirmed_email)))
    account_mail.ask_to_confirm(user)
    messages.info(request, _("We sent you a mail to confirm your address."))


@require_POST
@login_required
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    user = guests.signed_in(request)
    if settings.SENDS_MAIL and user.unconfirmed_email:
        send_confirmation(request, user)
    return redirect("account")


@require_POST
@login_required
def keep_address(request: HttpRequest) -> HttpResponse:
    credentials.drop_pending_address(guests.signed_in(request))
    return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    claim = tokens.confirming(token)
    if claim is None:
        return _expired(request)
    member, address = claim
    visitor = guests.current_user(request)
    if visitor is None or visitor.is_guest:
        messages.info(request, _("Sign in to confirm your address."))
        return redirect_to_login(request.path)
    if visitor != member:
        return render(request, "accounts/confirm_other_account.html", status=403)
    if request.method != "POST" and address == member.unconfirmed_email:
        return render(request, "accounts/confirm.html", {"address": address})
    if address == member.unconfirmed_email and not credentials.confirm_address(member, address):
        return _expired(request)
    member.refresh_from_db()
    features.call("catch_up", member)
    messages.success(request, _("Your address is confirmed."))
    return redirect("account")


def _expired(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("That link has expired. Ask for a new one in your account."))
    return redirect("home")
