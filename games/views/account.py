"""The parts of an account that reach into matches."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import limits
from accounts.forms import DeleteForm
from accounts.guests import signed_in
from accounts.models import User
from accounts.views import entry
from games.actions import owners


class SignIn(entry.SignIn):
    def adopt(self, guest: User, member: User) -> None:
        for code in owners.adopt(guest, member):
            message = _(
                "Your account already has a seat in match %(code)s, so your guest seat there "
                "stays separate. Sign out to play it."
            )
            messages.warning(self.request, message % {"code": code})


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = DeleteForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        limits.PASSWORDS_BY_ACCOUNT.spend(("delete", user.pk))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    owners.delete_account(user)
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
