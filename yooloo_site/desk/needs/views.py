"""The buttons of "What needs you". Each only asks, and the panel then shows how it went."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts import guests, limits
from accounts.models import Carrier
from accounts.screen import Screen
from yooloo_site.desk import door
from yooloo_site.desk.door import owner_only
from yooloo_site.desk.models import Alarm
from yooloo_site.desk.needs import panel, sending
from yooloo_site.hosting.backups import status


@dataclass(frozen=True)
class Panel(Screen):
    template = "desk/needs.html"
    needs: panel.Needs


@owner_only
@require_safe
def refresh(request: HttpRequest) -> HttpResponse:
    return Panel(panel.needs(request)).render(request, "lines")


@owner_only
@require_POST
def send_test_mail(request: HttpRequest) -> HttpResponse:
    owner = guests.signed_in(request)
    if not settings.SENDS_MAIL:
        return redirect("desk")
    if not owner.email:
        messages.info(
            request, _("A test needs your address. Save it with your password, then go back.")
        )
        return redirect("account")
    limits.TESTS.spend(owner.pk)
    sending.send_test(owner, Carrier.Name.MAIL)
    return redirect("desk")


@owner_only
@require_POST
def send_test_push(request: HttpRequest) -> HttpResponse:
    owner = guests.signed_in(request)
    if not panel.gets_pushes(owner):
        messages.info(
            request, _("A test needs your notifications. Turn them on here, then go back.")
        )
        return redirect("account")
    limits.TESTS.spend(owner.pk)
    sending.send_test(owner, Carrier.Name.PUSH)
    return redirect("desk")


@owner_only
@require_POST
def back_up(request: HttpRequest) -> HttpResponse:
    status.ask()
    return redirect("desk")


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """It asks for no password, since it only clears the home page. The desk still shows it all."""
    if refusal := door.refusal_for(request):
        return refusal
    names = [name for name in request.POST.getlist("check") if name.isalpha()]
    Alarm.objects.filter(pk__in=names).update(is_dismissed=True)
    return redirect("home")
