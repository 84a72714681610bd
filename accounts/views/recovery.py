"""A forgotten password, without mail: the member's recovery code, or a link from the owner."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import codes, credentials, guests, limits, signing_in
from accounts.forms import PASSWORD_RESET, CodeForm, NewCodeForm, NewPasswordForm
from accounts.models import Code
from accounts.screen import Screen

SETS_A_PASSWORD = (Code.Kind.RECOVERY, Code.Kind.RESET)


@dataclass(frozen=True)
class NewRecoveryCode(Screen):
    template = "accounts/recovery_code.html"
    form: NewCodeForm
    code: str = ""


@dataclass(frozen=True)
class Recovery(Screen):
    template = "accounts/recover.html"
    form: CodeForm | NewPasswordForm
    code: str = ""  # once it is known to be right
    name: str = ""


@login_required
def make_code(request: HttpRequest) -> HttpResponse:
    user = guests.signed_in(request)
    if not user.is_member:
        return redirect("account")
    form = NewCodeForm(request)
    if not form.is_valid():
        return NewRecoveryCode(form).render(request)
    limits.CODES_MADE.spend(user.pk)
    return NewRecoveryCode(form, codes.issue(user, Code.Kind.RECOVERY)).render(request)


def recover(request: HttpRequest, token: str = "") -> HttpResponse:
    """It asks for the code, and then for the password. Only the second step uses the code up."""
    asked = CodeForm(request.POST or ({"code": token} if token else None))
    if not asked.is_valid():
        return Recovery(asked).render(request)
    code, address = asked.cleaned_data["code"], limits.address(request)
    limits.WRONG_SIGN_IN_CODES.spend(address)
    if member := codes.holder(code, *SETS_A_PASSWORD):
        limits.WRONG_SIGN_IN_CODES.refund(address)
        form = NewPasswordForm(member, request.POST if "new_password1" in request.POST else None)
        if not form.is_valid():
            return Recovery(form, code, member.name).render(request)
        form.save(commit=False)  # hashing takes too long for a transaction
        with transaction.atomic():
            if is_used := codes.use_up(code, *SETS_A_PASSWORD):
                credentials.save_password(member)
        if is_used:
            signing_in.sign_in(request, member)
            messages.success(request, PASSWORD_RESET)
            return redirect("account")
    asked.add_error("code", _advice(code, is_link=bool(token)))
    return Recovery(asked).render(request)


def _advice(code: str, *, is_link: bool) -> str:
    if is_link:
        return _("That link is wrong, used or too old. Ask the site’s owner for a new one.")
    return codes.mistake_in(code, Code.Kind.RECOVERY) or _(
        "That code opens no account. Check each character. "
        "A code ends when it is used, and with every new code or new password."
    )
