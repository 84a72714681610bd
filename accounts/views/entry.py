"""Signing up and signing in."""

from contextlib import suppress
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.generic import FormView

from accounts import cookies, emails, guests, limits, names, outages, sessions, signing_in
from accounts.forms import NAME_TAKEN, OwnPasswordForm, SignInForm, SignUpForm
from accounts.models import User
from accounts.views.confirming import send_confirmation


class SignUp(auth_views.RedirectURLMixin, FormView[SignUpForm]):
    template_name = "accounts/signup.html"
    form_class = SignUpForm
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = guests.current_user(request)
        if user and user.is_member:
            return redirect(self.get_success_url())
        if not settings.OPEN_SIGN_UP:
            raise PermissionDenied(_("This is a private site. Ask its owner for an account."))
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        # A guest's own row becomes the account, so every seat and match stays theirs.
        guest = signing_in.own_guest(self.request)
        initial = {"username": guest.nickname if guest else ""}
        return super().get_form_kwargs() | {
            "request": self.request,
            "instance": copy(guest),
            "initial": initial,
        }

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        limits.SIGN_UPS.spend(limits.address(self.request))
        form.instance.language = get_language() or settings.LANGUAGE_CODE
        user = form.save(commit=False)
        try:
            if not signing_in.make_member(self.request, user):
                return redirect(self.get_success_url())  # another of their devices was first
        except IntegrityError:
            form.add_error("username", NAME_TAKEN)
            return self.form_invalid(form)
        advice = _("The server cannot use its database just now. Sign in shortly.")
        outages.note_saved(self.request, ready := _("Your account is ready."), advice)
        logout(self.request)
        login(self.request, user)
        messages.success(self.request, ready)
        if user.devices.exists():
            advice = _("Your other devices stay signed in. You can sign them out in your account.")
            messages.info(self.request, advice)
        if user.email:
            with suppress(limits.LimitReached):  # the account stands; the link can be sent again
                send_confirmation(self.request, user)
        return _known(super().form_valid(form), user)


class SignIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        # Paid before the password is checked, so that guesses sent at once all count.
        for limit, who in self._limits():
            limit.spend(who)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        for limit, who in self._limits():
            limit.refund(who)
        user, onward = form.get_user(), self.get_success_url()
        signing_in.sign_in(self.request, user, is_new_device=not self._knows(user))
        # Only on the way there: signing in to play must not leave the desk or the admin open.
        if onward.startswith((reverse("admin:index"), reverse("desk"))):
            sessions.note_password(self.request.session)
        return _known(redirect(onward), user)

    def _knows(self, member: User) -> bool:
        """Whether they have signed in on this browser before. By id, since a name can pass on."""
        return self.request.get_signed_cookie(cookies.KNOWN, default="") == str(member.pk)

    def _limits(self) -> list[tuple[limits.RateLimit, object]]:
        """Guesses never count against the account alone: anyone could lock its owner out.

        A browser that has signed in before has tries of its own, whatever its neighbours do.
        """
        name = emails.key(names.key(self.request.POST.get("username", "")[:300])).replace("\0", "")
        member = User.objects.member_named(name) or User.objects.members_at(name).first()
        address = limits.address(self.request)
        if member and self._knows(member):
            return [(limits.PASSWORDS_BY_ACCOUNT, (member.pk, "known"))]
        return [
            (limits.PASSWORDS_BY_ACCOUNT, (name, address)),
            (limits.PASSWORDS_BY_ADDRESS, address),
        ]


def ask_for_password(request: HttpRequest, onward: str) -> HttpResponse:
    """The door of the admin, for an owner who is signed in."""
    form = OwnPasswordForm(request)
    if not form.is_valid():
        return render(request, "accounts/admin_door.html", {"form": form})
    sessions.note_password(request.session)
    return HttpResponseRedirect(onward)


def _known(response: HttpResponse, user: User) -> HttpResponse:
    guests.remember(response, cookies.KNOWN, str(user.pk))
    return response
