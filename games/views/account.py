"""The parts of an account that reach into matches."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.forms import DeleteForm
from accounts.guests import current_user, signed_in
from accounts.views import entry, mail
from games.actions import users


class BringingSeats:
    """For a view that signs someone in: whatever they had as a guest comes along."""

    request: HttpRequest

    def form_valid(self, form: Any) -> HttpResponse:
        before = current_user(self.request)
        response: HttpResponse = super().form_valid(form)  # type: ignore[misc]  # the view's
        if before and before.is_guest:
            message = _(
                "Your account already has a seat in match %(code)s, so your guest seat there "
                "stays separate. Sign out to play it."
            )
            for code in users.adopt(before, signed_in(self.request)):
                messages.warning(self.request, message % {"code": code})
        return response


class SignIn(BringingSeats, entry.SignIn):
    pass


class ChooseNewPassword(BringingSeats, mail.ChooseNewPassword):
    pass


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    users.delete_account(signed_in(request))
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
