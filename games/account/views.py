from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import OwnPasswordForm
from accounts.guests import signed_in
from games.account import belongings


@require_POST
@login_required
def allow_double(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    user.allows_double = "on" in request.POST
    user.save(update_fields=["allows_double"])
    messages.success(request, _("Saved."))
    return redirect("account")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = OwnPasswordForm(request, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    belongings.delete(signed_in(request))
    logout(request)
    messages.success(request, _("Your account is deleted."))
    return redirect("home")
