"""Where links lead. Those in mail and pushes say whom they are for, and lead to their own seat."""

import re

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models import User

PARAMETER = "for"


def for_reader(user: User, path: str) -> str:
    return f"{path}?{PARAMETER}={user.pk}"


def onward(request: HttpRequest) -> str:
    """The path on this site that a link or form names as "next", or else nothing."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours else ""


class ReaderMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.method != "GET" or PARAMETER not in request.GET:
            return None
        path = escape_leading_slashes(request.path)
        # Without what a sentence may have stuck to the link.
        if re.split(r"\D", request.GET[PARAMETER])[0] == str(request.user.pk):
            return redirect(path)  # so that the address can be passed on
        messages.info(request, _("Sign in with the account that the message was for."))
        return redirect_to_login(path)
