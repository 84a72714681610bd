"""Signing a second device in, and any device out."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import addresses, codes, devices, guests, limits, links, signing_in
from accounts.forms import CodeForm, NewCodeForm
from accounts.models import Code, User
from accounts.screen import Screen


@dataclass(frozen=True)
class NewDeviceCode(Screen):
    template = "accounts/device_code.html"
    form: NewCodeForm
    is_installing: bool  # on an iPhone's home screen, where a site can have cookies of its own
    code: str = ""
    link: str = ""


@dataclass(frozen=True)
class CodeToEnter(Screen):
    template = "accounts/device_sign_in.html"
    form: CodeForm
    next: str
    holder: User | None = None


@require_POST
@login_required
def sign_out(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """One of the other devices, or all of them."""
    user = guests.signed_in(request)
    others = devices.others(request, user)
    devices.sign_out(user, others.filter(pk=pk) if pk else others)
    messages.success(request, _("Signed out.") if pk else _("All other devices are signed out."))
    return redirect("account")


@login_required
def make_code(request: HttpRequest) -> HttpResponse:
    user, form = guests.signed_in(request), NewCodeForm(request)
    is_installing = "install" in request.GET
    if form.is_bound and user.is_member and "password" not in request.POST:
        return redirect("device_code")  # from the button on their account's page
    if not form.is_valid():
        return NewDeviceCode(form, is_installing).render(request)
    limits.CODES_MADE.spend(user.pk)
    code = codes.issue(user, Code.Kind.DEVICE)
    link = addresses.shared_url(request, reverse("device_link", args=[code]))
    return NewDeviceCode(form, is_installing, code, link).render(request)


@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest, token: str = "") -> HttpResponse:
    """A scanned link only asks: a preview must not use it up, nor a stranger's link sign you in."""
    is_sent, onward = request.method == "POST", links.onward(request)
    form = CodeForm({"code": token} if token else request.POST if is_sent else None)
    if not form.is_valid():
        return CodeToEnter(form, onward).render(request)
    code, address = form.cleaned_data["code"], limits.address(request)
    limits.WRONG_SIGN_IN_CODES.spend(address)
    holder = codes.holder(code, Code.Kind.DEVICE)
    if holder is None or (is_sent and not codes.use_up(code, Code.Kind.DEVICE)):
        advice = codes.mistake_in(code, Code.Kind.DEVICE)
        form.add_error("code", advice or _("That code is wrong, used or too old. Make a new one."))
        return CodeToEnter(form, onward).render(request)
    limits.WRONG_SIGN_IN_CODES.refund(address)
    if not is_sent:
        return CodeToEnter(form, onward, holder).render(request)
    signing_in.sign_in(request, holder, is_new_device=True)
    messages.success(request, _("You are signed in as %(name)s.") % {"name": holder.name})
    return redirect(onward or "home")
