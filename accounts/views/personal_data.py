"""Downloading one's data, and deleting one's account."""

from functools import partial

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import downloads, outages, personal_data
from accounts.forms import OwnPasswordForm
from accounts.guests import signed_in


@require_safe
@login_required
def download(request: HttpRequest) -> StreamingHttpResponse:
    user = signed_in(request)
    return downloads.json_file(user, "yooloo-account.json", personal_data.download(user))


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = OwnPasswordForm(request)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    done = _("Your account is deleted.")
    advice = _("The server cannot use its database just now. It clears the rest away by itself.")
    personal_data.delete(signed_in(request), partial(outages.note_saved, request, done, advice))
    logout(request)
    messages.success(request, done)
    return redirect("home")
