"""Links in mail and pushes say whom they are for, so that they lead to that person's own seat."""

import re

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from accounts.models import User

PARAMETER = "for"


def for_reader(user: User, path: str) -> str:
    return f"{path}?{PARAMETER}={user.pk}"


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
