"""Django's admin, for the site's owner alone, and behind the site's own sign-in."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import lazy

from accounts import sessions, site_words
from accounts.views.entry import ask_for_password


class OwnersSite(admin.AdminSite):
    site_header = site_title = lazy(site_words.name, str)()
    index_title = "Players and matches"

    def has_permission(self, request: HttpRequest) -> bool:
        return self._is_owner(request) and sessions.has_fresh_password(request.session)

    def _is_owner(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request.user.is_owner

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The admin's own form would let a password be guessed without limit."""
        onward = request.GET.get("next", "")
        if not onward.startswith(reverse("admin:index")):
            onward = reverse("admin:index")
        if self.has_permission(request):
            return HttpResponseRedirect(onward)
        if self._is_owner(request):
            return ask_for_password(request, onward)
        if request.user.is_authenticated and request.user.is_member:
            raise PermissionDenied
        return redirect_to_login(onward)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("password_change")
